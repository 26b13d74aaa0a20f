"""Lists a release's public names with their arguments, and holds today's code to such a list.

At a release, `python tests/released/names.py list > tests/released/COMMIT.names` adds its list.
"""

import ast
import importlib
import inspect
import os
import sys
from pathlib import Path

import django

PACKAGES = (
    "konsite", "games", "accounts", "ladder", "moderation", "notifications", "background",
    "benchmarks", "training", "friends", "lobby", "tournaments",
)  # fmt: skip
NOT_IMPORTED = ("__main__", "nardy_plays", "nardy_gnubg_script")
"""One runs the site, one needs OpenSpiel, and one runs inside GNU Backgammon."""
STARS = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}


def defined_in(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names = [node.name]
        else:
            targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
            names = [n.id for t in targets if t for n in ast.walk(t) if isinstance(n, ast.Name)]
        for name in names:
            if not name.startswith("_") and name != "Meta":
                yield name, node
                if isinstance(node, ast.ClassDef):
                    yield from ((f"{name}.{part}", n) for part, n in defined_in(node.body))


def resolve(module, name):
    found = importlib.import_module(module)
    for part in name.split("."):
        # The fields of dataclasses, forms and abstract models are no attributes of their class.
        declared = [
            vars(base).get(kind, {})
            for base in getattr(found, "__mro__", ())
            for kind in ("__annotations__", "declared_fields")
        ]
        if not hasattr(found, part) and any(part in fields for fields in [*declared, vars(found)]):
            return None
        found = getattr(found, part)
    return found


def arguments(target):
    """As words: `a`, `b=` with a default, `:c` by keyword only, `*`, `**`."""
    try:
        parameters = inspect.signature(target).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        STARS.get(p.kind)
        or ":" * (p.kind is p.KEYWORD_ONLY) + p.name + "=" * (p.default is not p.empty)
        for p in parameters
    ]


def listing():
    for path in sorted(path for package in PACKAGES for path in Path(package).rglob("*.py")):
        if "migrations" in path.parts or path.stem in NOT_IMPORTED:
            continue
        module = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        for name, node in dict(defined_in(ast.parse(path.read_text("utf-8")).body)).items():
            is_call = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
            yield " ".join([module, name, *(arguments(resolve(module, name)) if is_call else ())])


def takes(released, today):
    """Whether every call that the released arguments allowed still binds."""

    def by_place(words):
        return [word.rstrip("=") for word in words if word[0] not in ":*"]

    def required(words):
        return {word.lstrip(":") for word in words if word[-1] not in "=*"}

    return (
        by_place(today)[: len(by_place(released))] == by_place(released)
        and {word.strip(":=") for word in released} <= {word.strip(":=") for word in today}
        and required(today) <= required(released)
    )


def breaks(lines):
    for line in lines:
        module, name, *released = line.split()
        try:
            target = resolve(module, name)
        except (ImportError, AttributeError) as error:
            yield f"{module}.{name}: {error}"
        else:
            if released and not takes(released, arguments(target)):
                yield f"{module}.{name} took {released} and takes {arguments(target)}"


if __name__ == "__main__":
    sys.path[0] = os.getcwd()
    os.environ["DJANGO_SETTINGS_MODULE"] = "konsite.settings"
    django.setup()
    lines = listing() if sys.argv[1] == "list" else breaks(sys.stdin)
    print(*lines, sep="\n")
