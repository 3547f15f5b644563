import os
import subprocess
import sys
from importlib.metadata import version

import pytest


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
