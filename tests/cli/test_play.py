import json
import signal
from pathlib import Path

import pytest

import recreations as rec
from recreations.cli import hints


def test_a_whole_game_with_typos_a_hint_and_an_undo(play, tmp_path):
    lines = ("1-9", "undo", "2-1", "undo", "HINT", "help", "2-1", "1-1", "2-1")
    status, shown = play("play nim --heaps 1 2 --seats human human", *lines)
    assert status == 0
    assert "count must be 1" in shown
    assert "you have no move to undo" in shown
    assert "(proved best): you lose in 2 moves (counting both sides)" in shown
    assert "player 0 wins" in shown
    assert "\x1b" not in shown
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("ending", "status"), [("quit", 0), (EOFError, 0), (KeyboardInterrupt, 130)]
)
def test_no_way_of_stopping_loses_the_game(play, ending, status):
    assert play("play hopscotch --seed 1", "5", ending)[0] == status
    moves = rec.Record.load("hopscotch-1.json").moves
    assert (len(moves), moves[0]) == (2, "5")
    assert play("play --resume hopscotch-1.json", "undo", "1")[0] == 0
    assert rec.Record.load("hopscotch-1.json").moves[0] == "1"


def test_saving_never_overwrites_another_file(play, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "already exists" in play("play nim", "save notes.txt", "save game.json")[1]
    assert play("play nim --save notes.txt")[0] == 2
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert rec.Record.load("game.json").moves == ()


def test_a_seed_fixes_bots_and_dice(play):
    games = [play(f"play craps --seats bot --seed {seed}")[1] for seed in (1, 1, 2, 3)]
    assert games[0] == games[1]
    assert len(set(games)) > 1


def test_a_huge_set_is_described(play):
    assert "1 to 1000000000" in play("play battle-of-numbers --limits 1 1000000000", "moves")[1]


def test_a_person_sees_only_their_own_view(play):
    _, shown = play("play pattern-hangman --seats bot human --seed 1", "ask:7")
    secret = rec.Record.load("pattern-hangman-1.json").moves[0].removeprefix("set:")
    assert secret not in shown
    _, shown = play("play pattern-hangman --seats human human", "", "set:prime", "", "ask:7")
    assert "prime" not in shown.partition("Hand over to player 1")[2]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play", "name a game"),
        ("play nim --seats human human bot", "the game has 2"),
        ("play nim --seats robot", "human, bot or bot:LEVEL"),
        ("play nim --level 9", "level"),
        ("replay nothing.json", "cannot read"),
    ],
)
def test_bad_arguments(play, command, cause):
    status, shown = play(command)
    assert status == 2
    assert cause in shown


def test_replay_marks_what_threw_value_away(play):
    rec.Record.start("hopscotch").play("2", "5").save("game.json")
    steps = json.loads(play("replay game.json --json")[1])
    assert [step["mistake"] for step in steps] == [True, False]
    assert "0: 2  ?? the value falls from 1 to -1; best: 5" in play("replay game.json")[1]


def test_pieces_are_coloured_on_request():
    scene = rec.new("hopscotch").play("5").scene()
    assert scene.text(colour=True).replace("\x1b[1;33m", "").replace("\x1b[0m", "") == scene.text()
    assert scene.text(colour=True) != scene.text()


def test_the_length_of_a_secret_walk_is_not_told(play):
    _, shown = play("play dice-maze --seats bot:1 human --seed 1")
    assert shown.count("player 0: (unseen)") == 1


def test_a_kill_saves_the_game(play):
    before = signal.getsignal(signal.SIGTERM)
    assert play("play nim", "1-1", lambda: signal.raise_signal(signal.SIGTERM))[0] == 130
    assert rec.Record.load("nim-1.json").moves[0] == "1-1"
    assert signal.getsignal(signal.SIGTERM) is before


def test_a_finished_game_can_be_taken_back_or_saved(play):
    _, shown = play("play nim --heaps 2 --level 5", "1-1", "undo", "1-2", "save won.json")
    assert "took back 1-1" in shown
    assert "recreations replay won.json" in shown
    assert rec.Record.load("won.json").moves == ("1-2",)


def test_the_command_to_resume_sets_the_same_table(play):
    _, shown = play("play nim --seats human human --level 1", "save my game.json")
    assert "recreations play --resume 'my game.json' --seats human human --level 1" in shown


@pytest.mark.parametrize("name", ["no/such/folder.json", "a\0b", "x" * 300])
def test_a_bad_name_does_not_end_the_game(play, name):
    assert play("play nim --seats human human", f"save {name}", "1-1")[0] == 0
    assert rec.Record.load("nim-1.json").moves == ("1-1",)


def test_a_refused_command_leaves_no_file(play):
    assert play("play nim --save game.json --level 9")[0] == 2
    assert not Path("game.json").exists()


def test_undo_goes_back_over_chance_and_the_bots(play):
    play("play high-roller --seed 1 --level 1 --save game.json")
    before = rec.Record.load("game.json")
    play("play --resume game.json --level 1", str(before.state.legal_moves()[0]), "undo")
    assert rec.Record.load("game.json") == before


def test_a_modest_set_is_listed_whole(play):
    shown = play("play chess", "moves")[1]
    assert all(str(move) in shown for move in rec.new("chess").legal_moves())


def test_the_seed_reaches_a_game_that_takes_one(play):
    play("play fifteen-puzzle --seed 3 --save game.json")
    assert rec.Record.load("game.json").state == rec.new("fifteen-puzzle", seed=3)


@pytest.mark.usefixtures("hasty_hints")
def test_a_position_too_large_to_solve_gets_a_guess(play, monkeypatch):
    def refuse(state, seconds):
        raise rec.TooLarge

    monkeypatch.setattr(hints, "solve", refuse)
    assert "a guess, not proved" in play("play nim", "hint")[1]


def test_open_moves_of_a_hidden_game_are_told(play):
    _, shown = play("play dominoes --hands 6-6,5-0 6-5,2-0", "6-6")
    assert "player 0: 6-6\nplayer 1: 6-5\n" in shown
    assert "2-0" not in shown


def test_replay_shows_one_seat_what_it_noticed(play):
    rec.Record.start("pattern-hangman").play("set:prime", "ask:7").save("game.json")
    assert "prime" not in play("replay game.json --player 1")[1]
    assert "ask:7" in play("replay game.json --player 0")[1]


def test_replay_shows_on_a_terminal_that_it_is_thinking(play, monkeypatch):
    rec.Record.start("nim").play("1-2").save("game.json")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "thinking" in play("replay game.json")[1]
    assert json.loads(play("replay game.json --json")[1])[0]["mistake"] is False


def test_moves_names_every_kind_of_a_long_list(play):
    shown = play("play economy --seats human human human human", "moves", "quit")[1]
    assert "\nbuy (1 to 99) P from 3 for (1 to 100)\n" in shown
    assert "\nend\n" in shown


def test_a_hint_from_bounds_that_overlap_is_not_called_proved(monkeypatch):
    monkeypatch.setattr(hints, "PROOF_SECONDS", 600)
    state = rec.new("bicentennial", players=1, numbers=[10**6], max_rolls=10).play("2")
    assert "(not proved)" in hints.hint(state, 0)


def test_a_hint_names_a_conventions_move(monkeypatch):
    monkeypatch.setattr(hints, "PROOF_SECONDS", 600)
    start = rec.new("covert-operation")
    assert hints.hint(start, 0).endswith("and perhaps as good: other moves")
    assert hints.hint(start.play("+20", "+1"), 0).startswith("+23 (proved enough")
