import sys
from functools import cache, partial
from xml.etree import ElementTree

import pytest

import recreations as rec
from recreations.puzzles.making import KINDS


@cache
def hardest(kind):
    return rec.generate(kind, difficulty=5, seed=1)


def test_a_seed_gives_the_same_sheet():
    def page():
        return rec.sheet(rec.generate(kind, difficulty=1, seed=4) for kind in ("queens", "maze"))

    assert page().svg() == page().svg()
    assert "Answers" not in rec.sheet(rec.generate("queens"), answers=False).text()


@pytest.mark.parametrize(
    "kind", ["queens", "magic-square", "latin-square", "sudoku", "cryptarithm", "maze"]
)
@pytest.mark.parametrize(("copies", "answers"), [(4, True), (6, False)])
def test_a_sheet_fits_a4_and_us_letter(kind, copies, answers):
    page = rec.sheet([hardest(kind)] * copies, answers=answers)
    assert ElementTree.fromstring(page.svg()).get("viewBox") == "0 0 794 1056"


@pytest.mark.parametrize(
    ("puzzles", "options", "cause"),
    [
        ([], {}, "at least 1"),
        ([3], {}, "generate"),
        (None, {"seed": 1}, "for kinds"),
        (None, {"cols": 5}, "from 1 to 4"),
    ],
)
def test_bad_arguments(puzzles, options, cause):
    with pytest.raises(rec.InvalidOption, match=cause):
        rec.sheet([rec.generate("queens")] if puzzles is None else puzzles, **options)


def pages_of(make):
    pytest.importorskip("typst")
    document = pytest.importorskip("pypdfium2").PdfDocument(make())
    return [(tuple(map(round, p.get_size())), p.get_textpage().get_text_range()) for p in document]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_a_pdf_has_pages_running_numbers_instructions_and_a_key(paper, size):
    sheet = rec.sheet(KINDS, count=14, difficulty=1, seed=1, first=13, paper=paper)
    sizes, texts = zip(*pages_of(sheet.pdf), strict=True)
    assert sizes == (size,) * 5
    assert ["Answers" in text for text in texts] == [False] * 3 + [True] * 2
    for place, puzzle in enumerate(sheet.puzzles):
        assert f"{13 + place}." in texts[place // 6]
        assert f"{13 + place}." in texts[3 + place // 12]
        assert puzzle.question.caption in " ".join(texts[place // 6].split())
    assert sheet.pdf() == sheet.pdf()


@pytest.mark.parametrize("title", ['#panic("x") $a$ <b>&amp; *\\ //', "Задачи: Γρίφοι, Łódź"])
def test_a_title_stays_text_with_the_built_in_fonts(monkeypatch, title):
    typst = pytest.importorskip("typst")
    monkeypatch.setattr(typst, "compile", partial(typst.compile, ignore_system_fonts=True))
    sheet = rec.sheet("queens", count=1, difficulty=1, title=title, answers=False)
    [(_, text)] = pages_of(sheet.pdf)
    assert title in text
    assert title in ElementTree.fromstring(sheet.svg()).itertext()


def test_a_long_title_is_whole_and_legible():
    pytest.importorskip("typst")
    sheet = rec.sheet("queens", count=1, difficulty=1, title="W" * 200, answers=False)
    [page] = pytest.importorskip("pypdfium2").PdfDocument(sheet.pdf())
    assert page.get_textpage().get_text_bounded(0, 0, *page.get_size()).count("W") == 200
    lines = [e for e in ElementTree.fromstring(sheet.svg()).iter() if "WW" in (e.text or "")]
    assert "".join(line.text for line in lines) == sheet.title
    assert all(float(line.get("font-size")) > 12 for line in lines)


def test_a_character_without_a_font_loses_no_file(tmp_path):
    pytest.importorskip("typst")
    (kept := tmp_path / "kept.pdf").write_text("last week's")
    with pytest.raises(rec.InvalidOption, match=r"no font here has .*378"):
        rec.sheet("queens", count=1, difficulty=1, title="a\u0378").save(kept)
    assert kept.read_text() == "last week's"


def test_a_pdf_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(rec.InvalidOption, match=r"recreations\[pdf\]"):
        rec.sheet("queens", count=1, difficulty=1).pdf()


@pytest.mark.parametrize(
    ("kind", "difficulty"),
    [
        ("queens", 1),
        ("queens", 2),
        pytest.param("queens", 3, marks=pytest.mark.slow),
        ("magic-square", 1),
    ],
)
def test_the_smallest_kinds_fill_a_sheet_without_repeats(kind, difficulty):
    puzzles = rec.sheet(kind, count=100, difficulty=difficulty, seed=0).puzzles
    assert len(set(map(str, puzzles))) == 100
