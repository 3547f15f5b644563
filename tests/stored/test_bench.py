"""A benchmark file that 0.1.0 wrote, which all later versions must open. It is never rewritten."""

import json
from pathlib import Path

import attrs

from recreations.bench import gate
from recreations.bench.workloads import WORKLOADS

STORED = Path(__file__).with_name("bench.json")
BASELINE = Path(__file__).parents[2] / "benchmarks" / "baseline.json"


def test_it_opens_whole():
    entries = {name: attrs.asdict(entry) for name, entry in gate.load(STORED).items()}
    assert entries == json.loads(STORED.read_text("utf-8"))["workloads"]


def test_its_workloads_keep_their_names_and_answers():
    baseline = gate.load(BASELINE)
    for name, entry in gate.load(STORED).items():
        assert name in WORKLOADS
        assert entry.answer == baseline[name].answer
