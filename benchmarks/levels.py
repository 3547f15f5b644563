"""Does each level of bot beat the one below? `python -m benchmarks.levels [SLUG ...]`

In each game level 3 meets level 1, and level 5 meets level 3, until one is clearly the stronger or
a cap on games or processor time is reached. The exit status is 1 unless the higher level won every
match. Long games are shortened, as `SHORTER` says.
"""

import argparse
import json
import math
import sys
import time
from contextlib import suppress
from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random

import recreations as rec

PAIRS = ((3, 1), (5, 3))
ODDS = 40  # Equal players reach such evidence for one of them in at most one match in 40.
ODDS_BESIDE_SWEEP = 107  # For pairs, where six straight wins also count: 1/64 + 1/107 < 1/40.
UNDECIDED = "not separated"
MAX_MOVES = 5_000
STORED = Path(__file__).with_name("levels.json")
PAGE = Path(__file__).parents[1] / "docs" / "levels.md"
MARK = "<!-- `python -m benchmarks.levels --save` writes the rest of this page. -->\n"

_CHANCE_ALONE = "chance makes every move"
_BET = "the one choice is a bet, and all bets lose at much the same rate"
NO_SKILL = {
    "calculator-solitaire": _CHANCE_ALONE,
    "calculator-poker": _CHANCE_ALONE,
    "the-diet-calculator": "it is a worksheet, with no choice to make",
    "calcumeasure": "it tests a calculator, with no choice to make",
    "craps": _CHANCE_ALONE,
    "over-ten": _CHANCE_ALONE,
    "pool": _CHANCE_ALONE,
    "polish-bank": _CHANCE_ALONE,
    "russian-bank": "one card is as good as another",
    "trente-et-quarante": _CHANCE_ALONE,
    "roulette": _BET,
    "petersburg": _CHANCE_ALONE,
    "first-head": _CHANCE_ALONE,
    "gamblers-ruin": _CHANCE_ALONE,
    "joining-points": "every game has the same number of moves, so the start decides it",
    "triangle-puzzle": "it cannot be lost",
}

# Shorter games and smaller boards, where a match from the default start takes minutes.
SHORTER = {
    "bicentennial": {"max_rolls": 30},
    "corner-interchange": {"n": 3},
    "fast-eddie": {"hours": 16},
    "frogs-and-toads-2d": {"size": 3},
    "go": {"size": 3},
    "go-bang-capture": {"size": 3},
    "peg-solitaire": {"board": "triangle"},
    "ruma": {"players": 2, "sides": 2, "pockets": 3, "balls": 2},
    "tricolor": {"stacks": ("20=W2", "22=W1", "40=B1", "42=B2"), "quiet_plies": 20},
    "wolf-and-goats": {"size": 6, "goats": 9},
}


class OutOfTime(Exception):
    pass


def evidence(wins, losses):
    """Return how much likelier these results are from a stronger player than from an equal one.

    At even odds, the stronger player either never loses, or has a share of the decided trials that
    is uniform from 1/2 to 1. Between equals this ratio is a martingale, so by Ville's inequality it
    ever reaches k with chance 1/k at most, however often it is looked at.
    """
    trials = wins + losses
    ways = sum(math.comb(trials + 1, k) for k in range(wins + 1))
    uniform = Fraction(ways, (trials + 1) * math.comb(trials, wins))
    return (uniform + (0 if losses else 2**wins)) / 2


@cache
def verdict(wins, losses, odds=ODDS):
    """Return "stronger" or "weaker", once the evidence is enough."""
    if evidence(wins, losses) >= odds:
        return "stronger"
    return "weaker" if evidence(losses, wins) >= odds else None


def sides(start):
    return len({start.traits.side(seat) for seat in range(start.players)})


def shares_luck(start):
    """Tell whether the two games of a pair are played from the same random numbers."""
    return sides(start) > 2 or start.traits.chance or start.traits.hidden


def _player(level, seed, deadline):
    """Return a bot for each seat. Levels that share `seed` differ only by being those levels."""
    bot = cache(lambda seat: rec.Bot(level, seed + seat))

    def move(state):
        if time.process_time() > deadline:
            raise OutOfTime
        return bot(state.player).move(state)

    return move


def _game(start, levels, seed, deadline, *, swapped):
    """Return 1, 0 or -1 as the first level wins, draws or loses."""
    players = [_player(level, seed, deadline) for level in levels]
    sign = -1 if swapped else 1
    played = rec.match(start, players[::sign], 1, seed, max_moves=MAX_MOVES, workers=1)
    return sign * (played.wins - played.losses)


def _plus(counts, results):
    return [count + results.count(sign) for count, sign in zip(counts, (1, 0, -1), strict=True)]


def duel(start, levels, *, games, seconds, seed=0, earlier=None):
    """Return the first level's wins, draws and losses, in games and in pairs.

    The result has `odds` if the pairs are what counts. It may go on from an `earlier` one.
    """
    rng, deadline = Random(seed), time.process_time() + seconds
    turns = (False, True) if sides(start) > 1 else (False,)
    shared = len(turns) > 1 and shares_luck(start)
    result, passed = dict(earlier or {"games": [0, 0, 0]}), 0
    with suppress(OutOfTime):
        while sum(result["games"]) < games and said(result) == UNDECIDED:
            luck = rng.getrandbits(62)
            seeds, passed = (luck, luck if shared else rng.getrandbits(62)), passed + len(turns)
            if passed <= sum(result["games"]):
                continue
            results = [_game(start, levels, seeds[turn], deadline, swapped=turn) for turn in turns]
            wins, _, losses = result["games"] = _plus(result["games"], results)
            if len(turns) > 1:
                pair = max(-1, min(sum(results), 1))
                result["pairs"] = _plus(result.get("pairs", [0, 0, 0]), [pair])
                if shared or (wins and losses):  # Independent games that all go one way suffice.
                    result["odds"] = ODDS if shared else ODDS_BESIDE_SWEEP
    return result


def said(result):
    wins, _, losses = result["pairs" if "odds" in result else "games"]
    return verdict(wins, losses, result.get("odds", ODDS)) or UNDECIDED


def score(result):
    games = "+{} ={} -{}".format(*result["games"])
    return games + (" (pairs +{} ={} -{})".format(*result["pairs"]) if "odds" in result else "")


def _written(options):
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def load():
    return json.loads(STORED.read_text("utf-8")) if STORED.exists() else {}


def save(slug, options, level, result):
    """Store one match, and write the page again. A result with other options is dropped."""
    stored, played = load(), _written(options)
    if stored.get(slug, {}).get("options") != played:
        stored[slug] = {"options": played}
    stored[slug][str(level)] = result
    lines = [f"{json.dumps(n)}: {json.dumps(stored[n], sort_keys=True)}" for n in sorted(stored)]
    STORED.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    PAGE.write_text(page(stored), "utf-8")


def _cell(result):
    if result is None:
        return "**not played**"
    return score(result) + ("" if said(result) == "stronger" else f", **{said(result)}**")


def page(stored):
    """Return the manual's page, with its tables written from the stored results."""
    rows, failures = [], []
    for slug in (info.slug for info in rec.catalog() if info.slug not in NO_SKILL):
        entry = stored.get(slug, {})
        results = [entry.get(str(level)) for level, _ in PAIRS]
        options = f"`{entry['options']}`" if entry.get("options") else ""
        rows.append(f"| `{slug}` | {options} | {' | '.join(map(_cell, results))} |")
        if not all(result and said(result) == "stronger" for result in results):
            failures.append(f"`{slug}`")
    shortened = sum(bool(entry["options"]) for entry in stored.values())
    rest = f" It did not in {', '.join(failures)}." * bool(failures)
    lines = [
        "## Results",
        "",
        f"The higher level won both matches in {len(rows) - len(failures)} of the {len(rows)} "
        f"games of skill; {shortened} were played in a shorter form.{rest}",
        "",
        "| game | options, if not the defaults | level 3 against 1 | level 5 against 3 |",
        "|---|---|---|---|",
        *rows,
        "",
        "## Games without skill",
        "",
        "| game | why no level can be stronger |",
        "|---|---|",
        *(f"| `{slug}` | {why} |" for slug, why in NO_SKILL.items()),
    ]
    return PAGE.read_text("utf-8").partition(MARK)[0] + MARK + "\n" + "\n".join(lines) + "\n"


def main(arguments=None):
    slugs = [info.slug for info in rec.catalog()]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.levels", description=__doc__)
    parser.add_argument("slugs", nargs="*", metavar="SLUG", help="the games; all by default")
    parser.add_argument("--games", type=int, default=4_000, help="the most in one match")
    parser.add_argument("--seconds", type=float, default=600, help="processor time for one match")
    parser.add_argument("--level", type=int, choices=dict(PAIRS), help="only this level's matches")
    parser.add_argument("--full", action="store_true", help="shorten no game")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--save", action="store_true", help="put the results in docs/levels.md")
    parser.add_argument("--resume", action="store_true", help="go on from the saved results")
    options = parser.parse_args(arguments)
    if unknown := [slug for slug in options.slugs if slug not in slugs]:
        parser.error(f"no such game: {', '.join(unknown)}")
    if not (options.games > 0 and options.seconds > 0):
        parser.error("--games and --seconds must be positive")
    if options.seed and (options.save or options.resume):
        parser.error("the saved results are those of seed 0")
    caps, failures = {"games": options.games, "seconds": options.seconds}, 0
    for slug in options.slugs or slugs:
        if slug in NO_SKILL:
            print(f"{slug:<24}no game of skill: {NO_SKILL[slug]}", flush=True)
            continue
        shorter = {} if options.full else SHORTER.get(slug, {})
        start = rec.new(slug, **shorter)
        saved = load().get(slug, {}) if options.resume else {}
        saved = saved if saved.get("options") == _written(shorter) else {}
        for levels in PAIRS:
            if options.level in (None, levels[0]):
                began = time.process_time()
                earlier = saved.get(str(levels[0]))
                result = duel(start, levels, seed=options.seed, earlier=earlier, **caps)
                taken = time.process_time() - began
                line = f"{slug:<24}{levels[0]} v {levels[1]}  {score(result):<38}{taken:>4.0f} s"
                print(f"{line}  {said(result)}" + f"  with {shorter}" * bool(shorter), flush=True)
                failures += said(result) != "stronger"
                if options.save:
                    save(slug, shorter, levels[0], result)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
