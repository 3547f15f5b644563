"""Reading what people type, and quoting it back in messages."""

import reprlib
from collections.abc import Iterable
from fractions import Fraction

_SIGNS = {
    **str.maketrans("×÷−–", "*/--", "\ufeff\u200b"),  # Files and pasted text bring these unseen.
    **{code + 0xFEE0: code for code in range(0x21, 0x7F)},  # East Asian keyboards type full width.
}
_LONGEST_QUOTED_BITS = 256

_quoter = reprlib.Repr()
_quoter.maxstring = _quoter.maxother = _quoter.maxlong = 80


def plain_signs(text: str) -> str:
    """Turn typeset signs into ASCII."""
    return text.translate(_SIGNS)


def tidy(text: str) -> str:
    """Drop the spaces from a move's text and turn typeset signs into ASCII."""
    return "".join(text.split()).translate(_SIGNS)


def normalize(text: str) -> str:
    """Return the form in which move texts are compared.

    >>> normalize(" E2 − e4"), normalize("× 3")
    ('e2-e4', '*3')
    """
    return tidy(text).casefold()


def unannotated(text: str) -> str:
    """Drop the marks with which a commentator ends a board game's move, and write captures as x.

    >>> unannotated("32-28!?"), unannotated("28×19 (?)")
    ('32-28', '28x19')
    """
    return text.rstrip("!?‼⁇⁈⁉() \t\r\n").replace("×", "x") if isinstance(text, str) else text


def brief(value: object) -> str:
    """Quote a value for an error message, however large it is."""
    if isinstance(value, int | Fraction):
        if max(abs(value.numerator), value.denominator).bit_length() > _LONGEST_QUOTED_BITS:
            return "a very long number"
        return str(value)
    try:
        return _quoter.repr(value)
    except ValueError:  # It holds an int that Python refuses to print.
        return f"a {type(value).__name__}"


def several(count: int, noun: str) -> str:
    """Write a count with its noun.

    >>> several(1, "move"), several(1200, "move")
    ('1 move', '1,200 moves')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"


def suggest(typed: object, known: Iterable[str]) -> str:
    """Return `"; did you mean ...?"` for the near misses of `typed`, or nothing."""
    import difflib

    if not isinstance(typed, str):
        return ""
    spelt = {name.lower(): name for name in known}
    near = [spelt[name] for name in difflib.get_close_matches(typed[:100].lower(), spelt)]
    return f"; did you mean {' or '.join(map(repr, near))}?" if near else ""
