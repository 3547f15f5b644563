import os
import subprocess
import sys
from importlib.metadata import version

import pytest

import recreations as rec
from recreations.cli import app, arguments


def run(command, stdout):
    words = [sys.executable, "-m", "recreations", *command.split()]
    return subprocess.run(
        words,
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        check=False,
    )


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["solve nim", "play nim"])
def test_output_to_a_full_disk_is_a_one_line_error(command):
    with open("/dev/full", "w") as full:
        done = run(command, full)
    assert done.returncode == 2
    assert done.stderr == "recreations: [Errno 28] No space left on device\n"


def test_a_closed_pipe_ends_a_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as pipe:
        done = run("solve nim", pipe)
    assert (done.returncode, done.stderr) == (141, "")


def test_version():
    done = run("--version", subprocess.PIPE)
    assert (done.returncode, done.stdout) == (0, f"recreations {version('recreations')}\n")


@pytest.mark.parametrize("other", ["kept", "./kept", "folder/../kept", "soft", "hard"])
@pytest.mark.parametrize(
    "command",
    [
        "maze kept --svg",
        "replay kept --svg",
        "bench --against kept --save",
        "queens 6 --checkpoint kept --svg",
    ],
)
def test_no_command_overwrites_another_of_its_files(play, tmp_path, command, other):
    kept = tmp_path / "kept"
    rec.Record.start("nim").save(kept)
    before = kept.read_bytes()
    (tmp_path / "folder").mkdir()
    (tmp_path / "soft").symlink_to(kept)
    (tmp_path / "hard").hardlink_to(kept)
    status, output = play(f"{command} {other}")
    assert (status, kept.read_bytes()) == (2, before)
    assert "the same file" in output


def test_two_outputs_may_not_share_a_new_name(play, tmp_path):
    assert play("queens 6 --checkpoint new --svg ./new")[0] == 2
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not os.path.exists("/dev/stdout"), reason="needs a name for the output")
def test_a_picture_may_not_replace_the_redirected_answer(tmp_path):
    with open(tmp_path / "out", "w") as out:
        assert "the same file" in run(f"solve nim --svg {tmp_path / 'out'}", out).stderr


def test_every_argument_that_names_a_file_is_checked():
    commands = app._parser()._subparsers._group_actions[0].choices.values()
    files = {a.dest for command in commands for a in command._actions if a.metavar == "FILE"}
    assert files - set(arguments.FILES) == {"resume"}  # It is there to be brought up to date.


@pytest.mark.parametrize("command", ["--help", "queens 8", "rules nim"])
def test_a_small_command_loads_nothing_heavy(command):
    words = [sys.executable, "-X", "importtime", "-m", "recreations", *command.split()]
    report = subprocess.run(words, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "argparse" in loaded
    assert not loaded & {"numba", "scipy", "sympy", "rich"}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("so", {"solve"}),
        ("play hops", {"hopscotch"}),
        ("solve nim --hea", {"--heaps"}),
        ("play nim --seats h", {"human"}),
        ("magic 5 --kind pan", {"panmagic"}),
        ("sheet su", {"sudoku"}),
        ("placements ki", {"king"}),
        ("play reversi --opening oth", {"othello"}),
    ],
)
def test_the_shell_is_offered_words(tmp_path, typed, offered):
    line, reply = f"recreations {typed}", tmp_path / "reply"
    asking = {"_ARGCOMPLETE": "1", "COMP_LINE": line, "COMP_POINT": str(len(line))}
    asking["_ARGCOMPLETE_STDOUT_FILENAME"] = str(reply)
    subprocess.run([sys.executable, "-m", "recreations"], env=os.environ | asking, check=True)
    assert set(reply.read_text().split()) == offered
