"""Builds the jar, and generates the functions and the stages' parameters from its table of options."""

import json
import runpy
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[2]
BUILT = CHECKOUT / "target" / "launcher"


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # The checkout's launcher builds whatever is stale.
        subprocess.run([CHECKOUT / "docsim", "--version"], check=True)
        class_path = f"{BUILT / 'docsim.jar'}:{(BUILT / 'class-path').read_text()}"
        commands = json.loads(subprocess.check_output(["java", "-cp", class_path, "dev.docsim.ml.OptionTable"]))
        generator = runpy.run_path(str(HERE / "generate.py"))
        for name, generate in {"_commands.py": generator["functions"], "_params.py": generator["params"]}.items():
            (HERE / "docsim" / name).write_text(generate(commands), encoding="utf-8")
            build_data["artifacts"].append(f"docsim/{name}")
        build_data["force_include"] |= {
            str(BUILT / "docsim.jar"): "docsim/home/docsim.jar",
            str(CHECKOUT / "src/main/sh/launch.sh"): "docsim/home/launch.sh",
            **{str(CHECKOUT / name): f"docsim/home/{name}" for name in ("conf", "data-sample", "LICENSE")},
        }
