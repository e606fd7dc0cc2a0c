"""Builds the page as part of building the package, so that no built file is committed."""

import os
import runpy
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_PROGRAMS = runpy.run_path(str(Path(__file__).with_name("programs.py")))
_PAGE = "services/game/spoons_game/page"


class BuildPage(BuildHookInterface[Any]):
    """With SPOONS_PAGE_IS_BUILT set, as by `make` and the Dockerfile, it leaves the page alone."""

    def dependencies(self) -> list[str]:
        needs_node = "SPOONS_PAGE_IS_BUILT" not in os.environ and not _PROGRAMS["has_usable_node"]()
        return ["py-rattler>=0.30,<0.31"] if needs_node else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if "SPOONS_PAGE_IS_BUILT" in os.environ:
            return
        environment = os.environ | {"PATH": _PROGRAMS["path_with"]("node")}
        # In a copy, so that a developer's own node_modules is not pruned.
        with tempfile.TemporaryDirectory() as scratch:
            source = Path(scratch, "frontend")
            shutil.copytree(
                Path(self.root, "frontend"), source, ignore=shutil.ignore_patterns("node_modules")
            )
            for command in (
                ["npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"],
                ["npm", "run", "build", "--", "--outDir", str(Path(self.root, _PAGE))],
            ):
                subprocess.run(command, cwd=source, env=environment, check=True)
