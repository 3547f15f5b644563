import pytest

import recreations as rec

SLUGS = ["go-bang", "quadruple-hopscotch", "triple-hopscotch", "grasshopper"]


@pytest.mark.parametrize("slug", SLUGS)
def test_cells_may_be_named_in_either_case(slug):
    assert rec.new(slug, white=["A1"]).key() == rec.new(slug, white=["a1"]).key()


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"white": ["z99"]}, "white: there is no"),
        ({"black": ["a1", "A1"]}, "a1 is given twice"),
        ({"white": ["a1"], "black": ["a1"]}, "a1 holds both"),
    ],
)
def test_bad_cells(slug, options, cause):
    with pytest.raises(rec.InvalidOption, match=cause):
        rec.new(slug, **options)


def test_a_number_too_long_to_print_is_refused():
    with pytest.raises(rec.InvalidOption, match="a very long number"):
        rec.new("hopscotch", white=[10**5000])
    for slug in ("ruma", "dominoes"):
        with pytest.raises(rec.InvalidOption, match="a very long number"):
            rec.new(slug, first=10**5000)
