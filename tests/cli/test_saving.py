import signal
import tempfile

import pytest

import recreations as rec
from recreations.cli.saving import Saver
from recreations.cli.terminal import Terminal

FIRST = rec.Record.start("nim")
GAME = FIRST.play("1-1")


@pytest.fixture(autouse=True)
def usual_setting(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    interrupt = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, interrupt)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_does_not_cut_the_saving_short(monkeypatch, tmp_path, number):
    save, before = rec.Record.save, signal.getsignal(number)

    def disturbed(record, path):
        monkeypatch.setattr(rec.Record, "save", save)
        signal.raise_signal(number)
        save(record, path)

    monkeypatch.setattr(rec.Record, "save", disturbed)
    try:
        with Saver(Terminal(), FIRST, None, []).guarding(lambda: GAME):
            pass
    except KeyboardInterrupt:
        pytest.fail("the saving was interrupted")
    assert [rec.Record.load(path) for path in tmp_path.iterdir()] == [GAME]
    assert signal.getsignal(number) is before


def test_a_signal_waits_for_no_lock_that_play_may_hold(monkeypatch):
    saver = Saver(Terminal(), FIRST, None, [])
    monkeypatch.setattr(tempfile, "gettempdir", lambda: pytest.fail("this takes a lock"))
    with pytest.raises(KeyboardInterrupt), saver.guarding(lambda: GAME):
        signal.raise_signal(signal.SIGTERM)
    assert rec.Record.load("nim-1.json") == GAME


def test_a_spare_file_is_tried_though_the_terminal_is_gone(monkeypatch, tmp_path):
    def say(*words):
        raise OSError("closed")

    monkeypatch.setattr(Terminal, "say", say)
    saver = Saver(Terminal(), FIRST, tmp_path / "gone" / "game.json", [])
    with pytest.raises(OSError, match="closed"), saver.guarding(lambda: GAME):
        pass
    assert rec.Record.load("nim-1.json") == GAME
