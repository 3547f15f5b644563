"""The public names and their arguments, stored so that a later version cannot drop one unseen."""

import importlib
import inspect
import json
from collections.abc import Iterator
from typing import Any

from tools import ROOT

STORED = ROOT / "tests" / "stored" / "interface.json"


def exports() -> Iterator[tuple[str, Any]]:
    """Yield the dotted name and the value of all that some `__all__` lists."""
    source = ROOT / "src"
    for path in sorted(source.rglob("*.py")):
        if "__all__" in path.read_text("utf-8"):
            dotted = ".".join(path.relative_to(source).with_suffix("").parts)
            module = importlib.import_module(dotted.removesuffix(".__init__"))
            for name in module.__all__:
                yield f"{module.__name__}.{name}", getattr(module, name)


def is_function(value: Any) -> bool:
    """Tell whether a value is a function or a method, even behind a cache."""
    return inspect.isfunction(inspect.unwrap(getattr(value, "__func__", value)))


def _arguments(value: Any) -> Iterator[str]:
    """Yield the ways to pass each argument: `0:n` by place, and `n` by keyword."""
    parameters = inspect.signature(value).parameters.values() if is_function(value) else ()
    for place, each in enumerate(parameters):
        if each.name == "self":
            continue
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"{place}:{each.name}"
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
            yield each.name


def current() -> dict[str, list[str]]:
    """Return every export, and every public member of an exported class, with its arguments."""
    found = {}
    for name, value in exports():
        found[name] = list(_arguments(value))
        ours = [k for k in getattr(value, "__mro__", ()) if k.__module__.startswith("recreations")]
        for member in sorted({m for kind in ours for m in vars(kind) if not m.startswith("_")}):
            found[f"{name}.{member}"] = list(_arguments(getattr(value, member, None)))
    return found


def stored() -> dict[str, list[str]]:
    """Return what earlier versions promised, in the form of `current`."""
    return {name: words.split() for name, words in json.loads(STORED.read_text("utf-8")).items()}


def add_missing() -> None:
    """Store the names and arguments that are new. Nothing stored is removed."""
    promised = stored()
    for name, arguments in current().items():
        promised[name] = list(dict.fromkeys([*promised.get(name, []), *arguments]))
    lines = {name: " ".join(arguments) for name, arguments in promised.items()}
    STORED.write_text(json.dumps(lines, indent=2, sort_keys=True) + "\n", "utf-8")
