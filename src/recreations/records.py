"""A game as it is stored: its slug, its options, its moves and its tags."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from types import MappingProxyType
from typing import Any, Self, TypeAlias

import attrs

from recreations.core import IllegalMove, InvalidFile, InvalidOption, RecreationsError, Rules, State
from recreations.core.checks import whole
from recreations.core.files import PathLike, as_path, read_versioned, write_atomically
from recreations.core.options import to_json
from recreations.core.rules import values_of
from recreations.core.text import brief, suggest
from recreations.registry import make_rules

Options: TypeAlias = dict[str, Any]

FORMAT = 2
_KEYS = ("format", "game", "options", "moves", "tags")
_ENDING_TAGS = ("Result", "RE", "Termination", "PlyCount")  # Untrue once the moves change.
_STRIDE = 32  # A record keeps one earlier position in so many: some grow with the game.


def _defaults(**old: object) -> Callable[[Options], Options]:
    return lambda options: old | options


def _renamed(old: str, new: str) -> Callable[[Options], Options]:
    return lambda options: {new if name == old else name: v for name, v in options.items()}


def _transposed(options: Options) -> Options:
    size = options.get("size")
    return options | {"size": size[::-1]} if isinstance(size, list) else options


# For each old format and game, how to say the same in the options of the next format.
MIGRATIONS: dict[tuple[int, str], Callable[[Options], Options]] = {
    (1, "1000"): _defaults(max_number=99_999),
    (1, "chess"): _defaults(repetition=3, quiet_plies=100, claims=False, dead_bishops=False),
    (1, "covert-operation"): _defaults(any_number=False),
    (1, "draughts"): _renamed("rows", "ranks"),
    (1, "economy"): _defaults(trades="direct", band=False, strict=True, loans=False),
    (1, "four-out"): _defaults(functions=False),
    (1, "go"): _transposed,
    (1, "mind-control"): _defaults(any_number=False),
    (1, "reversi"): _defaults(empties="nobody"),
    (1, "secret-enterprise"): _defaults(any_number=False),
    (1, "the-dating-game"): _defaults(any_number=False),
    (1, "working-numbers"): _defaults(any_sum=False),
}


@attrs.frozen(eq=False, repr=False)
class Record:
    """An immutable game record. Make one with `start`, `load` or `read_games`.

    Records are equal if their games, options and moves are, whatever their tags.

    Attributes:
        slug: The game's name in the catalog.
        rules: Its `Rules`; `options` gives them by name.
        state: The position that the moves lead to.

    >>> record = Record.start("nim", heaps=(3, 4, 5)).play("1-2").play("3-5")
    >>> record.moves, record.state.heaps, record.undo().state.heaps
    (('1-2', '3-5'), (1, 4, 0), (1, 4, 5))
    """

    slug: str
    rules: Rules
    # The moves since `_earlier`, which lies `_skipped` moves into the game.
    _latest: tuple[str, ...]
    state: State[Any]
    _earlier: Self | None = None
    _skipped: int = 0
    _tags: tuple[tuple[str, str], ...] = ()

    @classmethod
    def start(cls, slug: str, /, **options: Any) -> Self:
        """Begin a record, with the arguments of `new`."""
        rules = make_rules(slug, options)
        return cls(slug, rules, (), rules.start())

    @property
    def options(self) -> dict[str, Any]:
        """Every option, defaults included, so that a changed default cannot change the game."""
        return values_of(self.rules)

    @property
    def tags(self) -> Mapping[str, str]:
        """What is known about the game, such as its players, under the names that its file used.

        `play` and `undo` keep them, but for those that say how the game ended, such as `Result`.
        """
        return MappingProxyType(dict(self._tags))

    def with_tags(self, tags: Mapping[str, str | None] = {}, /, **more: str | None) -> Self:
        """Return the record with tags added or changed. A value of None removes one.

        >>> record = Record.start("chess").with_tags(White="Ann", Round="1")
        >>> dict(record.with_tags(Round=None).play("e4").tags)
        {'White': 'Ann'}
        """
        if not isinstance(tags, Mapping):
            raise InvalidOption(f"tags must map names to text, got {brief(tags)}")
        merged = {**self.tags, **tags, **more}
        for name, value in merged.items():
            if not (isinstance(name, str) and isinstance(value, str | None)):
                raise InvalidOption(f"a tag and its value are text, got {brief({name: value})}")
        return attrs.evolve(self, tags=tuple((k, v) for k, v in merged.items() if v is not None))

    @property
    def _lasting_tags(self) -> tuple[tuple[str, str], ...]:
        return tuple(tag for tag in self._tags if tag[0] not in _ENDING_TAGS)

    @cached_property
    def moves(self) -> tuple[str, ...]:
        """The text of each move so far."""
        return self._back_to(0)[1]

    def _back_to(self, count: int) -> tuple[Self | None, tuple[str, ...]]:
        """Return the last kept record of at most `count` moves, and the moves made since."""
        record: Self | None = self
        parts = []
        while record is not None and record._skipped + len(record._latest) > count:
            parts.append(record._latest)
            record = record._earlier
        return record, tuple(chain.from_iterable(reversed(parts)))

    def play(self, *moves: object) -> Self:
        """Return the record with more moves, each given as itself or as its text."""
        record = attrs.evolve(self)  # A copy has no cached `moves` for later records to keep alive.
        tags = self._lasting_tags
        for given in moves:
            move = record.state.parse_move(given) if isinstance(given, str) else given
            state, count = record.state.apply(move), record._skipped + len(record._latest) + 1
            earlier, texts = record._back_to(count - (1 if count % _STRIDE else _STRIDE))
            latest = (*texts, str(move))
            skipped = count - len(latest)
            record = type(self)(self.slug, self.rules, latest, state, earlier, skipped, tags)
        return record

    def undo(self, moves: int = 1) -> Self:
        """Return the record without its last moves."""
        played = self._skipped + len(self._latest)
        if whole("moves", moves) > played:
            raise IllegalMove(f"there is no move to undo before the {played} played")
        earlier, texts = self._back_to(played - moves)
        record = earlier or type(self)(self.slug, self.rules, (), self.rules.start())
        record = record.play(*texts[: len(texts) - moves])
        return attrs.evolve(record, tags=self._lasting_tags if moves else self._tags)

    def states(self) -> Iterator[State[Any]]:
        """Yield the first position, and the one after each move."""
        state = self.rules.start()
        yield state
        for text in self.moves:
            state = state.play(text)
            yield state

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return "Record(slug={!r}, rules={!r}, moves={!r})".format(*self._identity())

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        # The chain is too deep to pickle.
        return type(self), (*self._identity(), self.state, None, 0, self._tags)

    def _identity(self) -> tuple[str, Rules, tuple[str, ...]]:
        return self.slug, self.rules, self.moves

    def save(self, path: PathLike) -> None:
        """Write the record as JSON. The file is replaced in one step, or not at all."""
        options = {name: to_json(value) for name, value in self.options.items()}
        values = (FORMAT, self.slug, options, self.moves, *[dict(self._tags)] * bool(self._tags))
        lines = [f'  "{key}": {json.dumps(v)}' for key, v in zip(_KEYS, values, strict=False)]
        write_atomically(as_path("path", path), "{\n" + ",\n".join(lines) + "\n}\n")

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read a record and replay it. Only games in the catalog are ever imported.

        Raises:
            InvalidFile: Naming the cause and, for an illegal move, its number.
        """
        return cls._from_document(path, read_versioned(as_path("path", path), "record", FORMAT))

    @classmethod
    def _from_document(cls, path: PathLike, document: dict[str, Any]) -> Self:
        try:
            slug, options, moves = _parts(document)
            for version in range(document["format"], FORMAT):
                options = MIGRATIONS.get((version, slug), dict)(options)
            record = cls.start(slug, **options)
            tags = record.with_tags(document.get("tags", {})).tags
        except RecreationsError as error:
            raise InvalidFile(f"{path}: {error}") from error
        for number, text in enumerate(moves, 1):
            try:
                record = record.play(record.state.parse_move(_quoted(text)))
            except RecreationsError as error:
                raise InvalidFile(f"{path}: move {number}: {error}") from error
        return record.with_tags(tags)


def _parts(document: dict[str, Any]) -> tuple[str, dict[str, Any], list[object]]:
    if "game" not in document:
        raise InvalidFile('a record needs a "game"')
    for key in document:
        if key not in _KEYS:  # A misspelt "moves" must not load as an empty game.
            raise InvalidFile(f"a record has no key {brief(key)}{suggest(key, _KEYS)}")
    options, moves = document.get("options", {}), document.get("moves", [])
    if not isinstance(options, dict):
        raise InvalidFile(f'"options" must be an object, got {brief(options)}')
    if not isinstance(moves, list):
        raise InvalidFile(f'"moves" must be a list, got {brief(moves)}')
    game = str(document["game"]).strip()
    return game if ":" in game else game.lower(), options, moves  # Case counts in `module:name`.


def _quoted(value: object) -> Any:
    """People write the move 5 without quotes."""
    return str(value) if type(value) is int else value
