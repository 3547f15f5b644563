"""Checkpoints, executors and threads."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import recreations as rec
from recreations.solvers.compiled import games
from recreations.solvers.jobs.ledger import locked
from recreations.tables import container, exploring, slices, solving
from tests.solvers.plain.games import Pig
from tests.tables.games import MODERN, Handmade, Queen, morris

FOUR = rec.new("connect-four", rows=4, cols=4)


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(solving, "PATIENCE_NODES", 300)


@pytest.fixture(scope="module")
def fours():
    assert rec.compile_report(FOUR).compiled
    return rec.tabulate(FOUR, workers=1)


def assert_equal(table, other):
    ours, theirs = table.arrays(), other.arrays()
    assert all(np.array_equal(ours[name], theirs[name]) for name in ours)


class Counting(ThreadPoolExecutor):
    def __init__(self):
        super().__init__(1)
        self.futures = []

    def submit(self, *args):
        self.futures.append(super().submit(*args))
        return self.futures[-1]


def test_workers_change_nothing(fours):
    assert len(fours) == 161_029
    assert_equal(rec.tabulate(FOUR, workers=3), fours)


def test_a_run_that_is_stopped_resumes(fours, tmp_path):
    path, told = tmp_path / "four.table", []
    with pytest.raises(rec.BudgetExceeded):
        rec.tabulate(FOUR, checkpoint=path, nodes=110_000)
    with pytest.raises(rec.InvalidFile, match="not finished"):
        rec.Tablebase.load(path)
    assert_equal(rec.tabulate(FOUR, checkpoint=path, progress=told.append), fours)
    assert told[-1].nodes < 60_000
    assert_equal(rec.tabulate(FOUR, checkpoint=path, nodes=1), rec.Tablebase.load(path))


def test_the_stored_checkpoint_resumes(fours, tmp_path):
    stored = Path(__file__).parents[1] / "stored" / "tables" / "unfinished.table"
    assert container.read(stored).header["stage"] == exploring.STAGE
    assert_equal(rec.tabulate(FOUR, checkpoint=shutil.copy(stored, tmp_path)), fours)


def test_a_checkpoint_is_one_runs(tmp_path):
    rec.tabulate(Queen(3, 3), checkpoint=(path := tmp_path / "queen.table"))
    content = path.read_bytes()
    for start, options, why in [
        (Queen(3, 4), {}, "first position"),
        (Queen(3, 3), {"tolerance": 0.1}, "tolerance"),
    ]:
        with pytest.raises(rec.InvalidFile, match=f"another run.*{why}"):
            rec.tabulate(start, checkpoint=path, **options)
    with locked(path), pytest.raises(rec.InvalidFile, match="in use"):
        rec.tabulate(Queen(3, 3), checkpoint=path)
    assert path.read_bytes() == content
    path.write_text("my notes")
    with pytest.raises(rec.InvalidFile, match="not a table"):
        rec.tabulate(Queen(3, 3), checkpoint=path)
    assert path.read_text() == "my notes"


def test_a_long_run_in_python_is_refused(tmp_path):
    with pytest.raises(rec.InvalidOption, match=r"compiled.*not an attrs class"):
        rec.tabulate(Handmade(900), checkpoint=tmp_path / "slow.table")
    with pytest.raises(rec.InvalidOption, match="executor must be"):
        rec.tabulate(FOUR, executor=4)


def test_an_executor_unfolds_slices(fours):
    with Counting() as executor:
        assert_equal(rec.tabulate(FOUR, executor=executor), fours)
    assert sum(len(future.result()[0]) for future in executor.futures) > len(fours) // 2
    with pytest.raises(rec.RecreationsError, match="the executor failed"):
        rec.tabulate(FOUR, executor=executor)


@pytest.mark.slow
def test_chance_is_numbered_alike_in_every_process(tmp_path, monkeypatch):
    start, path = Pig(30), tmp_path / "pig.table"
    wanted = rec.tabulate(start, tolerance=1e-9)
    monkeypatch.setattr(exploring._Workers, "least", 64)
    with pytest.raises(rec.BudgetExceeded):
        rec.tabulate(start, tolerance=1e-9, checkpoint=path, nodes=20_000)
    monkeypatch.setattr(games, "_kept", [])
    with Counting() as executor:
        assert_equal(
            rec.tabulate(start, tolerance=1e-9, checkpoint=path, executor=executor), wanted
        )
    assert executor.futures


@pytest.mark.slow
def test_slices_resume_on_dask(tmp_path, monkeypatch):
    from tests.solvers.jobs.test_dask import LOCAL, distributed

    start, path = morris("a1 d2 g7 c5", "b4 f6 e3"), tmp_path / "morris.table"
    with pytest.raises(rec.BudgetExceeded):
        rec.tabulate(start, checkpoint=path, nodes=400_000)
    assert container.read(path).header["done"] == [0]
    with (
        distributed.LocalCluster(n_workers=2, **LOCAL) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        table = rec.tabulate(start, checkpoint=path, executor=client.get_executor(), workers=2)
        assert_equal(rec.tabulate(FOUR, executor=client.get_executor()), rec.tabulate(FOUR))
    assert_equal(table, rec.tabulate(start))


def test_an_executor_solves_a_slice_in_pieces(monkeypatch):
    monkeypatch.setattr(slices, "_LEAST_PIECE", 2**16)
    start = morris("a1 d2 g7", "b4 f6 e3", **MODERN)
    with Counting() as executor:
        assert rec.tabulate(start, executor=executor).counts() == rec.tabulate(start).counts()
    assert len(executor.futures) == 5
