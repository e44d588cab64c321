"""Hatchling's build hook: builds the front end and the translations into the wheel."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CustomBuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        node = self._tool("node")
        return [] if node.system_has_node() else [node.WHEEL]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name == "wheel":
            self._tool("build").build()

    def _tool(self, name: str) -> ModuleType:
        sys.path.insert(0, self.root)
        return import_module(f"tools.{name}")
