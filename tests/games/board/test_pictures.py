import pytest

import recreations as rec


@pytest.mark.parametrize(
    ("slug", "options", "moves", "labels"),
    [
        ("triple-hopscotch", {}, ["d2", "f4"], ["White (O): d2", "Black (X): f4"]),
        ("pettie", {}, ["a1-b2"], ["White (O): b1 b2 c1 d1 e1"]),
        ("draughts", {"rules": "polish"}, [], ["1-5", "46-50"]),
        ("lasca", {}, [], ["22-25", "5-7"]),
        ("tricolor", {}, [], ["6-11", "57-61"]),
        ("go-bang", {}, ["h8"], ["49 white, 50 black"]),
    ],
)
def test_a_picture_shows_what_moves_need(slug, options, moves, labels):
    state = rec.new(slug, **options).play(*moves)
    for label in labels:
        assert label in str(state)
        assert label in state.scene().svg()
