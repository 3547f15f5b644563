"""Run benchmarks and rewrite their tables, and the chart, in docs/performance.md.

Usage: python -m benchmarks.report [PYTEST ARGUMENTS]   (default: every file, slow ones left out)

A row is replaced when its benchmark runs, and kept otherwise; `--fresh` drops the rows of the
files that ran first.
"""

import ast
import json
import math
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from recreations.kit.scene import Figure, Label, Line, Polygon

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs" / "performance.md"
CHART = ROOT / "docs" / "performance.svg"
BEGIN, END = "<!-- tables: python -m benchmarks.report -->", "<!-- end of tables -->"
HEADER = ["| what | ours | peer | peer's time | ratio | target |", "|---|--:|---|--:|--:|---|"]


def number(value):
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{number(seconds / size)} {unit}"
    return f"{number(seconds * 1e6)} µs"


def amount(value, unit):
    return duration(value) if unit == "s" else f"{number(value)} {unit}".strip()


def target(value, at_least, at_most, unit):
    if at_least is None and at_most is None:
        return ""
    met = value >= at_least if at_most is None else value <= at_most
    bound = f"≥ {amount(at_least, unit)}" if at_most is None else f"≤ {amount(at_most, unit)}"
    return bound if met else f"{bound}: **missed**"


def row(info):
    if "ratio" in info:
        cells = [duration(info["seconds"]), info["peer"], duration(info["peer_seconds"])]
        cells += [number(info["ratio"]), target(info["ratio"], info["target"], None, "")]
    else:
        aim = target(info["value"], info["at_least"], info["at_most"], info["unit"])
        cells = [amount(info["value"], info["unit"]), "", "", "", aim]
    return [info["label"], *cells]


def measure(arguments):
    """Return the rows that the benchmarks record, by section, and pytest's exit status."""
    if not any(argument.startswith("benchmarks") for argument in arguments):
        arguments = ["benchmarks", *arguments]
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.json")
        command = [sys.executable, "-m", "pytest", f"--benchmark-json={results}", *arguments]
        status = subprocess.call(command, cwd=ROOT)
        runs = json.loads(results.read_text() or "{}").get("benchmarks", [])
    sections = {}
    for run in runs:
        source = (ROOT / run["fullname"].partition("::")[0]).read_text()
        title = ast.get_docstring(ast.parse(source)).partition("\n")[0]
        if "label" in run["extra_info"]:
            cells = row(run["extra_info"])
            sections.setdefault(title, {})[identity(cells)] = cells
    return sections, status


def identity(cells):
    """Return what tells a row from others: its label, less any measured part, and its peer."""
    return re.sub(r" in \d+ games \(.*\)$", "", cells[0]), cells[2]


def parse(tables):
    sections = {}
    for title, body in re.findall(r"^### (.+)\n\n((?:\|.*\n)+)", tables, re.MULTILINE):
        lines = body.splitlines()[len(HEADER) :]
        rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
        sections[title] = {identity(cells): cells for cells in rows}
    return sections


def markdown(sections):
    lines = []
    for title, rows in sections.items():
        lines += [f"### {title}", "", *HEADER, *(f"| {' | '.join(r)} |" for r in rows.values()), ""]
    return "\n".join(lines)


def chart(sections):
    """Draw each ratio that has a target, on a logarithmic scale."""
    rows = [cells for rows in sections.values() for cells in rows.values() if cells[4] and cells[5]]
    decade, shapes = 70, []
    for place, (label, _, peer, _, ratio, aim) in enumerate(rows):
        text, y = f"{label} / {peer}".replace("`", ""), -18 * place
        end = decade * math.log10(float(ratio.replace(",", "")))
        shapes += [
            Label((-decade - 3.4 * len(text), y), text, 11),
            Polygon([(0, y - 6), (end, y - 6), (end, y + 6), (0, y + 6)], 3 if "*" in aim else 0),
            Label((max(end, 0) + 8 + 3.4 * len(ratio), y), ratio, 11),
        ]
    shapes.append(Line([(0, 10), (0, 8 - 18 * len(rows))]))
    across = [shape.centre[0] for shape in shapes if isinstance(shape, Label)] or [0]
    size = max(max(across) - min(across), 18 * len(rows))
    return Figure(shapes, size, caption="The peer's time over ours; red misses its target.").svg()


def main(arguments):
    measured, status = measure([argument for argument in arguments if argument != "--fresh"])
    if status == 0 and "--quick" not in arguments:
        before, _, rest = PAGE.read_text(encoding="utf-8").partition(BEGIN)
        tables, _, after = rest.partition(END)
        sections = parse(tables)
        for title, rows in measured.items():
            sections[title] = rows if "--fresh" in arguments else sections.get(title, {}) | rows
        PAGE.write_text(f"{before}{BEGIN}\n\n{markdown(sections)}\n{END}{after}", encoding="utf-8")
        CHART.write_text(chart(sections), encoding="utf-8")
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
