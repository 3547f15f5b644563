"""Making puzzles. Each starts from a solution, which is proved to be the only one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import islice
from math import isqrt
from random import Random
from typing import TYPE_CHECKING, Generic, Literal, TypeAlias, TypeVar, overload

import attrs

from recreations.core.checks import choice, seeded, whole
from recreations.kit.scene import Cell, Grid, Scene, Stack
from recreations.kit.scene.showing import Drawable
from recreations.puzzles.grading import Latin, Queens, Sums, maze_grade
from recreations.puzzles.words import WORDS

if TYPE_CHECKING:
    from recreations.calculator.mazes import Maze

K = TypeVar("K")
C = TypeVar("C", covariant=True)
S = TypeVar("S", covariant=True)
Square: TypeAlias = tuple[int, int]
Numbers: TypeAlias = Mapping[Square, int]


@attrs.frozen(eq=False)
class Puzzle(Drawable, Generic[C, S]):
    """A puzzle and its only solution. It prints, and shows in a notebook, without the answer.

    `generate` makes one. `question` and `answer` are pictures, and the two type parameters are
    those of the data:

    | kind | `clues` | `solution` |
    |---|---|---|
    | queens | the (row, column) squares given | each row's column |
    | magic-square, latin-square, sudoku | the number on some squares | the rows |
    | cryptarithm | the sum and any hints, as `alphametic` reads them | each letter's digit |
    | maze | a `Maze` | the junctions of the route |
    """

    kind: str
    difficulty: int
    clues: C
    solution: S = attrs.field(repr=False)
    question: Scene = attrs.field(repr=False)
    answer: Scene = attrs.field(repr=False)

    def scene(self) -> Scene:
        """Return the question."""
        return self.question

    def __str__(self) -> str:
        return self.question.text()


_Queens: TypeAlias = Puzzle[tuple[Square, ...], tuple[int, ...]]
_Filling: TypeAlias = Puzzle[Numbers, tuple[tuple[int, ...], ...]]
_Cryptarithm: TypeAlias = Puzzle[str, Mapping[str, int]]
_Maze: TypeAlias = Puzzle["Maze", tuple[str, ...]]


@overload
def generate(
    kind: Literal["queens"], *, difficulty: int = 3, seed: int | None = None
) -> _Queens: ...
@overload
def generate(
    kind: Literal["magic-square", "latin-square", "sudoku"],
    *,
    difficulty: int = 3,
    seed: int | None = None,
) -> _Filling: ...
@overload
def generate(
    kind: Literal["cryptarithm"], *, difficulty: int = 3, seed: int | None = None
) -> _Cryptarithm: ...
@overload
def generate(kind: Literal["maze"], *, difficulty: int = 3, seed: int | None = None) -> _Maze: ...
@overload
def generate(
    kind: str, *, difficulty: int = 3, seed: int | None = None
) -> Puzzle[object, object]: ...
def generate(kind: str, *, difficulty: int = 3, seed: int | None = None) -> Puzzle[object, object]:
    """Return a new puzzle, from difficulty 1 to 5, whose solution is proved to be the only one.

    `kind` is `queens`, `magic-square`, `latin-square`, `sudoku`, `cryptarithm` or `maze`. The
    difficulty is the grade of the hardest deduction that the puzzle needs. Each call makes
    another puzzle, unless a `seed` fixes it.

    >>> puzzle = generate("latin-square", difficulty=1, seed=1)
    >>> len(puzzle.solution), all(puzzle.solution[r][c] == n for (r, c), n in puzzle.clues.items())
    (4, True)
    """
    kind, difficulty = choice("kind", kind, _MAKERS), whole("difficulty", difficulty, 1, 5)
    return _MAKERS[kind](difficulty, seeded(seed))


def different(
    kinds: Sequence[str], count: int, difficulty: int, seed: int | None
) -> list[Puzzle[object, object]]:
    """Return `count` different puzzles, kind by kind. Every kind and grade has well over 100."""
    kinds, rng = [choice("kind", kind, _MAKERS) for kind in kinds], seeded(seed)
    made: dict[str, Puzzle[object, object]] = {}
    for turn, kind in enumerate(kinds):
        wanted = len(made) + len(range(turn, count, len(kinds)))
        while len(made) < wanted:
            puzzle = generate(kind, difficulty=difficulty, seed=rng.getrandbits(64))
            made.setdefault(puzzle.question.svg(), puzzle)
    return list(made.values())


def _is_single(solutions: Iterable[object]) -> bool:
    return len(list(islice(solutions, 2))) == 1


def _thinned(
    full: Mapping[K, int], allows: Callable[[dict[K, int]], bool], least: int, rng: Random
) -> dict[K, int]:
    """Take clues away in random order, down to `least`, while that is allowed."""
    clues = dict(full)
    for key in rng.sample(list(full), len(full)):
        fewer = {other: value for other, value in clues.items() if other != key}
        if len(fewer) >= least and allows(fewer):
            clues = fewer
    return clues


def _graded(
    draw: Callable[[], Mapping[K, int]],
    grade: Callable[[dict[K, int]], int],
    wanted: int,
    most: int,
    rng: Random,
) -> tuple[Mapping[K, int], dict[K, int]]:
    """Return a solution, and at most `most` clues to it whose grade is the one wanted."""
    while True:
        full = draw()
        clues, reached = dict(full), 1
        for key in rng.sample(list(full), len(full)):
            fewer = {other: value for other, value in clues.items() if other != key}
            if (found := grade(fewer)) <= wanted:
                clues, reached = fewer, found
            if reached == wanted and len(clues) <= most:
                return full, clues


def _queens(difficulty: int, rng: Random) -> _Queens:
    from recreations.chess import queens

    n, most = {1: (7, 3), 2: (8, 4), 3: (9, 4), 4: (10, 5), 5: (12, 6)}[difficulty]
    grade = partial(Queens(n).grade, most=difficulty)

    def draw() -> dict[int, int]:
        return dict(enumerate(queens.one(n, seed=rng.getrandbits(32))))

    full, clues = _graded(draw, grade, difficulty, most, rng)
    solution = tuple(full.values())

    def board(shown: Mapping[int, int], caption: str = "") -> Grid:
        rows = [
            [Cell("Q", glyph="♛", marked=r in clues) if shown.get(r) == c else "" for c in range(n)]
            for r in range(n)
        ]
        return Grid(rows, style="checkered", caption=caption)

    task = f"Add queens until there are {n}. No two may share a row, a column or a diagonal."
    given = tuple(clues.items())
    return Puzzle("queens", difficulty, given, solution, board(clues, task), board(full))


def _filling(kind: str, difficulty: int, full: Numbers, clues: Numbers, task: str) -> _Filling:
    span = range(isqrt(len(full)))
    rows = tuple(tuple(full[r, c] for c in span) for r in span)
    question = Grid([[clues.get((r, c), "") for c in span] for r in span], caption=task)
    answer = Grid([[Cell(str(full[r, c]), marked=(r, c) in clues) for c in span] for r in span])
    return Puzzle(kind, difficulty, clues, rows, question, answer)


def _magic_square(difficulty: int, rng: Random) -> _Filling:
    from recreations import magic

    n, most = {1: (3, 4), 2: (4, 8), 3: (4, 7), 4: (5, 13), 5: (5, 12)}[difficulty]
    sums = Sums.magic(n)
    few = list(magic.squares(n)) if n <= 4 else []  # So that each has the same chance.

    def draw() -> Numbers:
        return _numbers(rng.choice(few) if few else magic.complete(n, seed=rng.getrandbits(32)))

    def grade(clues: Numbers) -> int:
        return sums.grade({r * n + c: number for (r, c), number in clues.items()}, difficulty)

    full, clues = _graded(draw, grade, difficulty, most, rng)
    total = sum(full.values()) // n
    task = f"Use 1 to {n * n} once each. Rows, columns and both diagonals add up to {total}."
    return _filling("magic-square", difficulty, full, clues, task)


def _latin_square(difficulty: int, rng: Random) -> _Filling:
    from recreations.tilings import latin

    n = (4, 6, 8, 8, 9)[difficulty - 1]  # Smaller squares seldom need the harder deductions.
    reasoning = Latin(n)
    while True:
        full = _numbers(latin.complete({}, n=n, seed=rng.getrandbits(32)))
        clues = _thinned(full, lambda given: _is_single(latin.completions(given, n=n)), 0, rng)
        values = {r * n + c: number - 1 for (r, c), number in clues.items()}
        if reasoning.grade(values, difficulty) == difficulty:
            break
    task = f"Put 1 to {n} once in each row and each column."
    return _filling("latin-square", difficulty, full, clues, task)


def _sudoku(difficulty: int, rng: Random) -> _Filling:
    from recreations.tilings import sudoku
    from recreations.tilings.deductions import hardest
    from recreations.tilings.pictures import boxed

    box, least = (3, 3), 36 if difficulty == 1 else 0
    while True:
        rows = tuple(sudoku.solve({}, seed=rng.getrandbits(32)))
        full = _numbers(rows)
        clues = _thinned(full, lambda given: _is_single(sudoku.solutions(given)), least, rng)
        while (grade := hardest(box, clues, difficulty)) > difficulty:
            cell = rng.choice([cell for cell in full if cell not in clues])
            clues[cell] = full[cell]
        if grade == difficulty:
            break
    task = "Put 1 to 9 once in each row, each column and each box."
    question = attrs.evolve(boxed(clues, box, {}), caption=task)
    return Puzzle("sudoku", difficulty, clues, rows, question, boxed(full, box, clues))


def _numbers(rows: Iterable[Iterable[int]]) -> Numbers:
    return {(r, c): int(number) for r, row in enumerate(rows) for c, number in enumerate(row)}


def _cryptarithm(difficulty: int, rng: Random) -> _Cryptarithm:
    from recreations.arithmetic import alphametic

    levels = {1: (2, 3, 3), 2: (2, 4, 3), 3: (2, 4, 2), 4: (2, 5, 1), 5: (3, 5, 0)}
    terms, length, hints = levels[difficulty]
    addends = [word for word in WORDS if length - 1 <= len(word) <= length]
    totals = [word for word in WORDS if length <= len(word) <= length + 1]
    while True:
        words = [*rng.sample(addends, terms), rng.choice(totals)]
        letters = sorted(set("".join(words)))
        text = f"{' + '.join(words[:-1])} = {words[-1]}"
        if hints + 2 < len(letters) <= 10 and (digits := next(alphametic(text), None)):
            known = {letter: digits[letter] for letter in rng.sample(letters, hints)}
            text += "".join(f"; {letter} = {digit}" for letter, digit in known.items())
            clues = {letters.index(letter): digit for letter, digit in known.items()}
            sums = Sums.addition(words)
            if _is_single(alphametic(text)) and sums.grade(clues, difficulty) == difficulty:
                break
    boxes = Grid([[known.get(letter, "") for letter in letters]], column_names=letters)
    task = "Make the sum right. Each letter is a different digit, and no number begins with 0."
    question = Stack([_addition(words), boxes], caption=task)
    answer = _addition(["".join(str(digits[letter]) for letter in word) for word in words])
    return Puzzle("cryptarithm", difficulty, text, digits, question, answer)


def _addition(words: list[str]) -> Grid:
    """Set a sum out in columns. The last word is the total."""
    width = max(map(len, words))
    rows = [[*[None] * (width - len(word)), *word] for word in words]
    return Grid(rows, row_names=["", *"+" * (len(words) - 2), "="])


def _maze(difficulty: int, rng: Random) -> _Maze:
    from recreations.calculator.mazes import random_maze

    while True:
        maze = random_maze(2 + difficulty, seed=rng.getrandbits(32))
        route = maze.solve()
        junctions = tuple(map(str, route.nodes))
        if maze_grade(maze, junctions) == difficulty:
            break
    task = (
        f"Go from {maze.source} to {maze.target}, using no branch twice."
        " Multiply the numbers on the way, for the lowest product."
    )
    question = attrs.evolve(maze.scene(), caption=task)
    product = f"{float(route.product):.4g}"
    about = "about " * (Fraction(product) != route.product)
    answer = attrs.evolve(maze.scene(route), caption=f"product {about}{product}")
    return Puzzle("maze", difficulty, maze, junctions, question, answer)


_MAKERS: dict[str, Callable[[int, Random], Puzzle[object, object]]] = {
    "queens": _queens,
    "magic-square": _magic_square,
    "latin-square": _latin_square,
    "sudoku": _sudoku,
    "cryptarithm": _cryptarithm,
    "maze": _maze,
}
KINDS = tuple(_MAKERS)
