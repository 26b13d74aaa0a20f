"""Puts the packages of `konsite/layers.py` into the wheel."""

import runpy
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Packages(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        layers = runpy.run_path(f"{self.root}/konsite/layers.py")["LAYERS"]
        build_data["artifacts"] += [f"/{name}" for name in layers]
