"""The calculator as a person uses it: one key at a time."""

import re
from collections.abc import Iterator
from fractions import Fraction

import attrs

from recreations.calculator.display import compute, scale, show
from recreations.calculator.functions import FUNCTIONS, MAX_EXPONENT, POWERS
from recreations.calculator.scaled import ERROR, ONE, OPERATIONS
from recreations.core import InvalidOption, RecreationsError
from recreations.core.checks import rational
from recreations.core.text import brief, normalize

DIGITS = 8

_KEYS = (*FUNCTIONS, *POWERS, "neg", "ce", "c", "=", ".", *OPERATIONS, *"0123456789")
_KEY = re.compile("|".join(map(re.escape, _KEYS)))


class CalculatorError(RecreationsError, ArithmeticError):
    """The display overflowed, or a key was pressed on a number that it is not defined for."""


@attrs.frozen(kw_only=True)
class Calculator:
    """An immutable calculator with eight digits, which truncates and works left to right.

    The keys are the digits, `.`, `+ - * /`, `=`, `^` and `root` (each followed by a whole
    number up to 99), `sqrt log ln exp sin cos tan` (in degrees), `neg` to change the sign, `ce`
    to clear the number being typed and `c` to clear everything.

    >>> from recreations.calculator import Calculator
    >>> Calculator().press("12345 / 54321 =").display
    '0.2272601'
    >>> Calculator().press("4 / 3 * 3 =").display
    '3.9999999'
    >>> Calculator().press("65 + 15 *").press("2 =").value
    Fraction(160, 1)
    """

    _shown: int = attrs.field(default=0, alias="_shown")
    _typed: str = attrs.field(default="", alias="_typed")  # The number being typed, if any.
    _held: int = attrs.field(default=0, alias="_held")  # The left operand of `_pending`.
    _pending: str = attrs.field(default="", alias="_pending")
    _waiting: bool = attrs.field(default=False, alias="_waiting")  # No right operand yet.

    @classmethod
    def showing(cls, number: int | Fraction | float | str) -> "Calculator":
        """Return a calculator that shows `number`, cut to fit; it must be under 10**8 in size.

        >>> from recreations.calculator import Calculator
        >>> Calculator.showing("130/7").display
        '18.571428'
        """
        shown = scale(rational("number", number))
        if shown == ERROR:
            raise CalculatorError(f"{brief(number)} overflows the display")
        return cls(_shown=shown)

    @property
    def display(self) -> str:
        """The text on the display."""
        return self._typed or show(self._shown)

    @property
    def value(self) -> Fraction:
        """The number on the display."""
        return Fraction(self._shown, ONE)

    @property
    def pending(self) -> str | None:
        """The operation that the next `=` or operation key will complete."""
        return self._pending or None

    def press(self, keys: str) -> "Calculator":
        """Return the calculator after these keys. Case, spaces and typeset signs are forgiven.

        A ninth digit or a second point is ignored, and an operation key straight after another
        replaces it.

        Raises:
            CalculatorError: On overflow, division by 0, or a function outside its domain.
            InvalidOption: If the text holds something that is not a key.
        """
        calculator = self
        for key in list(_split(keys)):
            calculator = calculator._press(key)
        return calculator

    def _press(self, key: str) -> "Calculator":
        if key == "c":
            return Calculator()
        if key == "ce":
            return self._entering(0)
        if key == "neg":
            typed = self._typed[1:] if self._typed[:1] == "-" else self._typed and f"-{self._typed}"
            return self._entering(-self._shown, typed)
        if key in FUNCTIONS:
            result = FUNCTIONS[key](self._shown)
            if result == ERROR:
                why = "overflows the display" if key == "exp" else "has no value to display"
                raise CalculatorError(f"{key} of {show(self._shown)} {why}")
            return self._entering(result)
        if key.isdigit() or key == ".":
            return self._type(key)
        result = self._result()
        if key == "=":
            return Calculator(_shown=result)
        return Calculator(_shown=result, _held=result, _pending=key, _waiting=True)

    def _entering(self, shown: int, typed: str = "") -> "Calculator":
        return Calculator(_shown=shown, _typed=typed, _held=self._held, _pending=self._pending)

    def _type(self, key: str) -> "Calculator":
        typed = self._typed or "0"
        if sum(map(str.isdigit, typed)) == DIGITS or (key == "." and "." in typed):
            return self
        if key != "." and typed in ("0", "-0"):
            typed = typed[:-1]
        return self._entering(scale(Fraction(typed + key)), typed + key)

    def _result(self) -> int:
        left, operation, right = self._held, self._pending, self._shown
        if not operation or self._waiting:
            return right
        if operation in POWERS:
            if right % ONE or not 0 <= right <= MAX_EXPONENT * ONE:
                raise CalculatorError(
                    f"{operation} takes a whole number from 0 to {MAX_EXPONENT}, got {show(right)}"
                )
            result = POWERS[operation](left, right // ONE)
        else:
            result = compute(left, operation, right)
        if result == ERROR:
            why = "is undefined" if right == 0 or operation == "root" else "overflows the display"
            raise CalculatorError(f"{show(left)} {operation} {show(right)} {why}")
        return result

    def __str__(self) -> str:
        return self.display

    def __repr__(self) -> str:
        held = f"{show(self._held)} {self._pending} " if self._pending else ""
        return f"<Calculator {held}[{self.display}]>"


def _split(keys: str) -> Iterator[str]:
    if not isinstance(keys, str):
        raise InvalidOption(f"keys must be text, got {brief(keys)}")
    for word in map(normalize, keys.split()):
        place = 0
        while place < len(word):
            match = _KEY.match(word, place)
            if match is None:
                raise InvalidOption(f"there is no key {brief(word[place:])}")
            yield match.group()
            place = match.end()
