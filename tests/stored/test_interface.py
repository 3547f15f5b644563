"""A program written for a released version keeps working: no name or argument is ever dropped."""

import pytest

from tools import interface

pytest.importorskip("pettingzoo")


def missing(wanted, found):
    return [
        (name, arguments)
        for name, arguments in wanted.items()
        if name not in found or not set(arguments) <= set(found[name])
    ]


def test_all_that_was_promised_is_still_there():
    assert missing(interface.stored(), interface.current()) == []


def test_all_that_is_public_was_promised_on_purpose():
    assert missing(interface.current(), interface.stored()) == [], "run `python -m tools`"
