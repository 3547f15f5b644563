"""Lists of names, and the shapes of schedules."""

from collections import Counter
from collections.abc import Hashable, Iterable, Set
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from recreations.core import InvalidOption, TooLarge
from recreations.core.checks import whole
from recreations.core.text import brief

MAX_PEOPLE = 2000

if TYPE_CHECKING:  # The default, for people given as a number, is in `typing` only from 3.13.
    import typing_extensions

    Name = typing_extensions.TypeVar("Name", bound=Hashable, default=int)
else:
    Name = TypeVar("Name", bound=Hashable)

People: TypeAlias = int | Iterable[Name]
Group: TypeAlias = tuple[Any, ...]
Game: TypeAlias = tuple[tuple[Name, Name], tuple[Name, Name]]
Circles: TypeAlias = tuple[tuple[Name, ...], ...]
Rounds: TypeAlias = tuple[tuple[tuple[Name, ...], ...], ...]
GameRounds: TypeAlias = tuple[tuple[Game[Name], ...], ...]


def roster(
    people: People[Hashable], least: int, limit: int = MAX_PEOPLE, what: str = "people"
) -> Group:
    """Return the names, checked."""
    if isinstance(people, str | bytes | Set):  # A set's order would change from run to run.
        raise InvalidOption(f"{what} must be a number or a list of names, got {brief(people)}")
    if not isinstance(people, Iterable):
        return tuple(range(1, whole(what, people, least, limit=limit) + 1))
    names = tuple(islice(people, limit + 1))
    if len(names) > limit:
        raise TooLarge(f"{what} is limited to {limit:,} names")
    try:
        repeated = [name for name, count in Counter(names).items() if count > 1]
    except TypeError:
        raise InvalidOption(f"the names in {what} must be hashable, got {brief(names)}") from None
    if repeated:
        raise InvalidOption(f"{brief(repeated[0])} is in {what} more than once")
    if len(names) < least:
        raise InvalidOption(f"{what} must have at least {least} names, got {len(names)}")
    return names


def boys_and_girls(boys: People[Hashable], girls: People[Hashable]) -> tuple[Group, Group]:
    """Return two disjoint lists. Girls given as a number are numbered on from the boys."""
    first, second = roster(boys, 2, what="boys"), roster(girls, 2, what="girls")
    if not isinstance(girls, Iterable):
        second = tuple(len(first) + number for number in second)
    roster(first + second, 4, 2 * MAX_PEOPLE, "boys and girls")
    return first, second


def fours(teams: int | Iterable[Iterable[Hashable]]) -> list[Group]:
    """Return teams of four. A number of teams gives 1 to 4, 5 to 8, and so on."""
    limit = MAX_PEOPLE // 4
    if not isinstance(teams, Iterable):
        count = whole("teams", teams, 2, limit=limit)
        return [tuple(range(4 * team + 1, 4 * team + 5)) for team in range(count)]
    listed = [group("a team", team, (4,)) for team in islice(teams, limit + 1)]
    roster([name for team in listed for name in team], 8, what="teams")
    return listed


def group(what: str, members: Iterable[Hashable], sizes: tuple[int, ...]) -> Group:
    """Return different names, as many as one of the `sizes`."""
    names = roster(members, 0, what=what) if isinstance(members, Iterable) else ()
    if len(names) not in sizes:
        wanted = " or ".join(map(str, sizes))
        raise InvalidOption(f"{what} must list {wanted} names, got {brief(members)}")
    return names
