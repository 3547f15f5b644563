"""What keeps the generated files current. `python -m tools` runs it all."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
