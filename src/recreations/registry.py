"""Finding a game by its slug."""

import functools
import importlib
import inspect
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import attrs

from recreations.core import InvalidOption, Rules, State, Traits, UnknownGame
from recreations.core.rules import OptionInfo, options_of
from recreations.core.text import brief, suggest
from recreations.listing import FAMILIES

_SLUG = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")

_registered: dict[str, tuple[str, type[Rules]]] = {}


@attrs.frozen
class GameInfo:
    """One entry of the catalog. `players` and `traits` are those of the default options.

    Attributes:
        rules: The rules, in words.
        options: Each has a `name`, `type`, `default` and `doc`.

    >>> info = next(game for game in catalog() if game.slug == "nim")
    >>> info.title, info.players, [option.name for option in info.options]
    ('Nim', 2, ['heaps', 'misere', 'takes'])
    """

    slug: str
    title: str
    family: str
    rules: str = attrs.field(repr=False)
    players: int
    options: tuple[OptionInfo, ...] = attrs.field(repr=False)
    traits: Traits = attrs.field(repr=False)


@functools.cache
def _listed() -> dict[str, tuple[str, str]]:
    """Return the family and the `module:Rules` path of each of the library's games."""
    return {
        slug: (family, path) for family, games in FAMILIES.items() for slug, path in games.items()
    }


def slugs() -> list[str]:
    """Return every slug, family by family, without importing any game."""
    return [*(slug for slug in _listed() if slug not in _registered), *_registered]


def _entry(slug: str) -> tuple[str, type[Rules]]:
    if isinstance(slug, str):
        if slug in _registered:
            return _registered[slug]
        if slug in _listed():
            family, path = _listed()[slug]
            module, name = path.split(":")
            return family, getattr(importlib.import_module(f"{__package__}.{module}"), name)
    raise UnknownGame(f"there is no game {brief(slug)}{suggest(slug, slugs())}")


def rules_class(slug: str) -> type[Rules]:
    """Return the class of a game's rules."""
    return _entry(slug)[1]


def slug_of(rules: Rules) -> str | None:
    """Return a slug under which this kind of rules is known, if there is one."""
    kind = type(rules)
    path = f"{kind.__module__.removeprefix(f'{__package__}.')}:{kind.__name__}"
    found = [slug for slug, (_, listed) in _listed().items() if listed == path]
    found = [slug for slug in found if slug not in _registered]
    found += [slug for slug, (_, known) in _registered.items() if known is kind]
    return found[0] if found else None


def make_rules(slug: str, options: Mapping[str, object]) -> Rules:
    """Return the game's rules under these options."""
    _, kind = _entry(slug)
    names = [option.name for option in options_of(kind)]
    for name in options:
        if name not in names:
            hint = suggest(name, names) or f"; its options are: {', '.join(names) or 'none'}"
            raise InvalidOption(f"{slug} has no option {brief(name)}{hint}")
    for option in options_of(kind):
        if option.default is attrs.NOTHING and option.name not in options:
            raise InvalidOption(f"{slug} needs the option {option.name}")
    return kind(**options)


def rules_text(rules: type[Rules]) -> str:
    """Return a game's rules, in words."""
    return inspect.cleandoc(rules.__doc__ or "")


def game_info(slug: str) -> GameInfo:
    """Return one entry of the catalog, importing that game alone."""
    family, kind = _entry(slug)
    start = kind().start()
    return GameInfo(
        slug=slug,
        title=kind.title or slug,
        family=family,
        rules=rules_text(kind),
        players=start.players,
        options=options_of(kind),
        traits=start.traits,
    )


def new(slug: str, /, **options: object) -> State[Any]:
    """Return the first position of a game.

    Raises:
        UnknownGame, InvalidOption: Naming the near misses.

    >>> new("nim", heaps=[3, 4, 5]).play("1-2").heaps
    (1, 4, 5)
    """
    return make_rules(slug, options).start()


def catalog() -> tuple[GameInfo, ...]:
    """Return every game, the library's first and then those added by `register`.

    >>> "hopscotch" in [game.slug for game in catalog()]
    True
    """
    return tuple(map(game_info, slugs()))


def register(slug: str, rules: type[Rules], *, family: str = "own") -> None:
    """Add a game for this process, so that `new`, `catalog` and records know it.

    Every option needs a default. A slug can be registered again, as happens when a notebook cell
    is run twice. If the library has a game of that slug, yours takes its place, with a warning, so
    that a program keeps working when the catalog grows.

    >>> register("My Game", Rules)
    Traceback (most recent call last):
    recreations.core.errors.InvalidOption: a slug is lower-case words joined by hyphens, got ...
    """
    if not isinstance(slug, str) or not _SLUG.fullmatch(slug):
        raise InvalidOption(f"a slug is lower-case words joined by hyphens, got {brief(slug)}")
    if not (isinstance(rules, type) and issubclass(rules, Rules)) or inspect.isabstract(rules):
        raise InvalidOption(f"rules must be a subclass of Rules with a start, got {brief(rules)}")
    for option in options_of(rules):
        if option.default is attrs.NOTHING:
            raise InvalidOption(f"option {option.name} of {slug} needs a default")
    if slug in _listed():
        warnings.warn(f"your game hides the library's {slug!r} in this process", stacklevel=2)
    _registered[slug] = (family, rules)


@contextmanager
def admitted(name: str, rules: type[Rules]) -> Iterator[None]:
    """Let records know a user's game for a while, as `module:name`, which no slug can be."""
    _registered[name] = ("own", rules)
    try:
        yield
    finally:
        _registered.pop(name, None)
