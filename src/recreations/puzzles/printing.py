"""Laying puzzles out on paper."""

import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import attrs

from recreations.core import InvalidOption
from recreations.core.canvas import FAINT, Canvas, fitting, text_width
from recreations.core.checks import choice, flag, whole
from recreations.core.files import PathLike, as_path, write_atomically
from recreations.core.scene import Paint
from recreations.core.text import brief
from recreations.kit.scene import Scene, Stack, Table
from recreations.puzzles.making import Puzzle, different
from recreations.puzzles.pdf import PAPERS, document

MAX_PUZZLES = 100
MAX_COLS = 4
MAX_TITLE = 200

_USUAL_COUNT = 12

# In pixels, 96 to the inch: as wide as A4 and as tall as US Letter, so that it prints on either.
_PAGE_WIDTH, _PAGE_HEIGHT, _MARGIN = 794, 1056, 40
_WIDTH = _PAGE_WIDTH - 2 * _MARGIN
_GAP = 20
_TALLEST = 264  # Of a picture: three rows of them fill a page.
_MOST_ENLARGED = 1.25
_TEXT_SIZE, _LINE_HEIGHT = 11, 14
_TITLE_LETTERS = 70  # On one line.
_KEY_COLS = 4


def sheet(
    puzzles: Iterable[Puzzle[object, object] | str] | str,
    *,
    count: int | None = None,
    difficulty: int | None = None,
    seed: int | None = None,
    title: str = "",
    first: int = 1,
    paper: Literal["a4", "letter"] = "a4",
    cols: int = 2,
    answers: bool = True,
) -> "Sheet":
    """Return a worksheet of up to 100 numbered puzzles, to `save` as a PDF.

    Args:
        puzzles: Kinds to make, as `generate` names them; or puzzles that it has made.
        count: How many to make, all different, shared evenly among the kinds. By default 12.
        difficulty: Of those made, from 1 to 5. By default 3.
        seed: Fixes those made.
        title: One line of up to 200 characters, at the top of each page.
        first: The first puzzle's number, to go on from an earlier sheet.
        paper: The size of a PDF's pages.
        cols: From 1 to 4 puzzles across, which puts 2, 6, 12 or 20 on a page. A PDF has one
            fewer across for large mazes.
        answers: Whether to add the key.

    Raises:
        InvalidOption: If an argument makes no sense.
        TooLarge: If there are too many puzzles.

    >>> page = sheet(["queens", "magic-square"], count=3, difficulty=1, seed=1, title="Monday")
    >>> [puzzle.kind for puzzle in page.puzzles]
    ['queens', 'queens', 'magic-square']
    """
    blank = Sheet(
        (),
        as_title(title),
        whole("first", first, 1, limit=10**6),
        choice("paper", paper.lower() if isinstance(paper, str) else paper, PAPERS),
        whole("cols", cols, 1, MAX_COLS),
        flag("answers", answers),
    )
    single = isinstance(puzzles, str) or not isinstance(puzzles, Iterable)
    given: list[Any] = [puzzles] if single else list(islice(puzzles, MAX_PUZZLES + 1))
    whole("the number of puzzles", len(given), 1, limit=MAX_PUZZLES)
    if all(isinstance(each, str) for each in given):
        count = max(_USUAL_COUNT, len(given)) if count is None else count
        count = whole("count", count, len(given), limit=MAX_PUZZLES)
        given = different(given, count, 3 if difficulty is None else difficulty, seed)
    elif not all(isinstance(each, Puzzle) for each in given):
        raise InvalidOption("puzzles must all come from generate, or all be names of kinds")
    elif (count, difficulty, seed) != (None, None, None):
        raise InvalidOption(
            "count, difficulty and seed are for kinds, not for puzzles already made"
        )
    return attrs.evolve(blank, puzzles=tuple(given))


def as_title(title: object) -> str:
    """Return a title as one line, or refuse it."""
    if not isinstance(title, str):
        raise InvalidOption(f"title must be text, got {brief(title)}")
    line = unicodedata.normalize("NFC", " ".join(title.split()))
    whole("the length of the title", len(line), limit=MAX_TITLE)
    for letter in line:
        if unicodedata.category(letter) in ("Cc", "Cs"):
            raise InvalidOption(f"the title has U+{ord(letter):04X}, which cannot be printed")
    return line


@attrs.frozen
class Sheet(Scene):
    """A worksheet, as `sheet` makes it, with that function's arguments as attributes.

    As a PDF it has pages, with the key on its own. As SVG, and in a notebook, it is one page that
    grows as long as it must, over a key that can be cut off.

    >>> import recreations as rec
    >>> "Answers" in rec.sheet("queens", count=1, difficulty=1).text()
    True
    """

    puzzles: tuple[Puzzle[object, object], ...] = attrs.field(repr=False)
    title: str
    first: int
    paper: str
    cols: int
    answers: bool

    def pdf(self) -> bytes:
        """Return the sheet as a PDF file. It needs the extra `recreations[pdf]`.

        Raises:
            InvalidOption: If the extra is missing, or no font has a character of the title.
        """
        numbered = list(enumerate(self.puzzles, self.first))
        return document(
            numbered, title=self.title, paper=self.paper, cols=self.cols, answers=self.answers
        )

    def save(self, path: PathLike) -> None:
        """Write the sheet to a file whose name ends in `.pdf` or `.svg`, replacing any there.

        Raises:
            InvalidOption: For another name, and as `pdf` does.
            InvalidFile: If the file cannot be written.
        """
        target = as_path("path", path)
        write_atomically(target, [self.pdf()] if is_pdf(target) else self.svg())

    @property
    def _questions(self) -> list[Scene]:
        return self._numbered(puzzle.question for puzzle in self.puzzles)

    @property
    def _key(self) -> list[Scene]:
        return self._numbered(puzzle.answer for puzzle in self.puzzles if self.answers)

    def _numbered(self, scenes: Iterable[Scene]) -> list[Scene]:
        numbered = enumerate(scenes, self.first)
        return [attrs.evolve(s, caption=f"{n}. {s.caption}") for n, s in numbered]

    def _lines(self, paint: Paint) -> list[str]:
        key = [Table([("Answers",)]), *self._key] if self._key else []
        title = [Table([(self.title,)])] if self.title else []
        return Stack([*title, *self._questions, *key])._lines(paint)

    def _canvas(self) -> Canvas:
        questions, key = (
            _tiled(self._questions, self.cols),
            _tiled(self._key, max(_KEY_COLS, 2 * self.cols)),
        )
        heading = 2 * _GAP if self._key else 0
        title = textwrap.wrap(self.title, _TITLE_LETTERS)
        start = _MARGIN + _GAP * len(title)
        height = max(_PAGE_HEIGHT, start + questions.height + heading + key.height + _MARGIN)
        page = Canvas(_PAGE_WIDTH, height)
        page.rectangle((0, 0), _PAGE_WIDTH, height, "#ffffff")
        size = min((fitting(line, _WIDTH, 20) for line in title), default=0)
        for number, line in enumerate(title):
            page.text((_MARGIN, _MARGIN + _GAP * number), line, size=size, anchor="start")
        page.place(questions, (_MARGIN, start))
        if self._key:
            top = height - _MARGIN - key.height
            cut = top - heading + _GAP / 2
            page.add(
                "line", x1=0, y1=cut, x2=_PAGE_WIDTH, y2=cut, stroke=FAINT, stroke_dasharray="6 6"
            )
            page.text((_MARGIN, top - 0.75 * _GAP), "Answers", anchor="start")
            page.place(key, (_MARGIN, top))
        return page

    def svg(self) -> str:
        return self._canvas().document()


def is_pdf(path: Path) -> bool:
    """Tell a PDF's name from an SVG's, and refuse any other."""
    if path.suffix.lower() not in (".pdf", ".svg"):
        raise InvalidOption(f"a sheet's file must end in .pdf or .svg, got {brief(path.name)}")
    return path.suffix.lower() == ".pdf"


def _tiled(scenes: Sequence[Scene], cols: int) -> Canvas:
    """Set scenes in rows of equal columns, each under its caption and shrunk to fit."""
    width = (_WIDTH + _GAP) / cols - _GAP
    letters = int(width / text_width(" ", _TEXT_SIZE))
    tiles, top = Canvas(_WIDTH, 0), 0.0
    for first in range(0, len(scenes), cols):
        row = scenes[first : first + cols]
        captions = [textwrap.wrap(scene.caption, letters) for scene in row]
        below = top + _LINE_HEIGHT * (max(map(len, captions)) + 0.4)
        for col, (scene, lines) in enumerate(zip(row, captions, strict=True)):
            left, picture = col * (width + _GAP), scene._canvas()
            for number, line in enumerate(lines):
                at = left, top + _LINE_HEIGHT * (number + 0.5)
                tiles.text(at, line, size=_TEXT_SIZE, anchor="start")
            scale = min(_MOST_ENLARGED, width / picture.width, _TALLEST / picture.height)
            tiles.place(picture, (left, below), scale=scale)
            tiles.height = max(tiles.height, below + scale * picture.height)
        top = tiles.height + _GAP
    return tiles
