"""Laying puzzles out on paper."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import islice

import attrs

from recreations.core import InvalidOption
from recreations.core.canvas import FAINT, Canvas, text_width
from recreations.core.checks import flag, whole
from recreations.core.scene import Paint
from recreations.kit.scene import Scene, Stack, Table
from recreations.puzzles.making import Puzzle

MAX_PUZZLES = 100
MAX_COLS = 4

# In pixels, 96 to the inch: as wide as A4 and as tall as US Letter, so that it prints on either.
_PAGE_WIDTH, _PAGE_HEIGHT, _MARGIN = 794, 1056, 40
_WIDTH = _PAGE_WIDTH - 2 * _MARGIN
_GAP = 20
_TALLEST = 264  # Of a picture: three rows of them fill a page.
_MOST_ENLARGED = 1.25
_TEXT_SIZE, _LINE_HEIGHT = 11, 14
_KEY_COLS = 4


def sheet(
    puzzles: Iterable[Puzzle[object, object]], *, cols: int = 2, answers: bool = True
) -> Scene:
    """Lay up to 100 numbered puzzles out to print, 1 to 4 across, over a key that can be cut off.

    Four puzzles with their key, or six without, fill a page of A4 or US Letter. With more, the
    page grows longer.

    >>> from recreations import generate
    >>> page = sheet([generate("queens", difficulty=1, seed=1)])
    >>> "Answers" in page.text(), page.svg().startswith("<svg")
    (True, True)
    """
    chosen = list(islice(puzzles, MAX_PUZZLES + 1)) if isinstance(puzzles, Iterable) else [puzzles]
    whole("the number of puzzles", len(chosen), 1, limit=MAX_PUZZLES)
    if not all(isinstance(puzzle, Puzzle) for puzzle in chosen):
        raise InvalidOption("puzzles must come from generate")
    key = [puzzle.answer for puzzle in chosen] if flag("answers", answers) else []
    questions = [puzzle.question for puzzle in chosen]
    return _Sheet(_numbered(questions), _numbered(key), whole("cols", cols, 1, MAX_COLS))


def _numbered(scenes: Sequence[Scene]) -> list[Scene]:
    return [attrs.evolve(s, caption=f"{n}. {s.caption}") for n, s in enumerate(scenes, 1)]


@attrs.frozen
class _Sheet(Scene):
    questions: Sequence[Scene] = attrs.field(repr=False)
    key: Sequence[Scene] = attrs.field(repr=False)
    cols: int

    def _lines(self, paint: Paint) -> list[str]:
        key = [Table([("Answers",)]), *self.key] if self.key else []
        return Stack([*self.questions, *key])._lines(paint)

    def _canvas(self) -> Canvas:
        questions, key = (
            _tiled(self.questions, self.cols),
            _tiled(self.key, max(_KEY_COLS, 2 * self.cols)),
        )
        heading = 2 * _GAP if self.key else 0
        height = max(_PAGE_HEIGHT, questions.height + heading + key.height + 2 * _MARGIN)
        page = Canvas(_PAGE_WIDTH, height)
        page.rectangle((0, 0), _PAGE_WIDTH, height, "#ffffff")
        page.place(questions, (_MARGIN, _MARGIN))
        if self.key:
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
