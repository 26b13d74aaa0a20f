"""An import hook that resolves released names through `compat.names`."""

import importlib
import importlib.util
import pkgutil
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from compat.names import MEMBERS, MODULES


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _Moved(), origin=_spec_of(name).origin)
        spec = PathFinder.find_spec(name, path) if name in MEMBERS else None
        if spec and spec.origin:
            spec.loader = _WithReleasedMembers(name, spec.origin)
        return spec


def _spec_of(released: str) -> Any:
    return importlib.util.find_spec(MODULES[released])


class _Moved(Loader):
    def exec_module(self, module: ModuleType) -> None:
        # The import system hands out whatever is registered once this returns.
        sys.modules[module.__name__] = importlib.import_module(MODULES[module.__name__])

    def get_code(self, name: str) -> CodeType:
        """For `python -m`."""
        code: CodeType = _spec_of(name).loader.get_code(MODULES[name])
        return code


class _WithReleasedMembers(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        members = MEMBERS[module.__name__]

        def released(name: str) -> Any:
            if name not in members:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return pkgutil.resolve_name(members[name])

        vars(module)["__getattr__"] = released
        for name, target in members.items():
            owner, _dot, method = name.rpartition(".")
            if owner:
                setattr(getattr(module, owner), method, _Member(target))


class _Member:
    """A method or property whose adapter is imported when it is first used."""

    def __init__(self, target: str) -> None:
        self.target = target

    def __get__(self, instance: object, owner: type) -> Any:
        return pkgutil.resolve_name(self.target).__get__(instance, owner)

    def __set__(self, instance: object, value: object) -> None:
        pkgutil.resolve_name(self.target).__set__(instance, value)
