import pytest

from recreations.cli import hints, main


@pytest.fixture
def play(monkeypatch, tmp_path, capsys):
    """Run a command with these lines typed, then the end of input; return its status and output.

    A line may also be an exception to raise at the prompt, or a function that gives the line.
    """
    monkeypatch.chdir(tmp_path)

    def run(command, *lines):
        typed = iter(lines)

        def answer(prompt):
            print(prompt)
            line = next(typed, EOFError)
            if isinstance(line, type):
                raise line
            return line() if callable(line) else line

        monkeypatch.setattr("builtins.input", answer)
        status = main(command.split())
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def hasty_hints(monkeypatch):
    monkeypatch.setattr(hints, "PROOF_SECONDS", 0.01)
    monkeypatch.setattr(hints, "GUESS_SECONDS", 0.01)
