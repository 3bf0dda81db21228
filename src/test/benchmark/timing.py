"""Starts the processes that are timed, and prints tables of their seconds."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
SCRATCH = ROOT / "target" / "benchmark"
SAMPLE = ROOT / "data-sample" / "corpus"
STAGES = ("read", "analyze", "count", "weigh", "join", "publish", "wall")

Timings = dict[str, float]
Run = Callable[[], Timings]


def call(*command: object, heap: str = "4g") -> tuple[float, str]:
    """The wall-clock seconds and the standard output of a process."""
    environment = os.environ | {"DOCSIM_HEAP": heap, "HF_HUB_DISABLE_TELEMETRY": "1"}
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=environment)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr[-2000:]}")
    return time.perf_counter() - start, done.stdout


def docsim(*arguments: object, heap: str = "4g") -> Run:
    """A run to a result folder. It gives the manifest's stage times, and the whole process as `wall`."""

    def run() -> Timings:
        wall, _ = call(ROOT / "docsim", *arguments, "--output", SCRATCH / "result", "--overwrite", heap=heap)
        return json.loads((SCRATCH / "result" / "manifest.json").read_text())["seconds"] | {"wall": wall}

    return run


def to_csv(*arguments: object, heap: str = "4g") -> Run:
    return process(ROOT / "docsim", *arguments, "--output", SCRATCH / "result.csv", "--overwrite", heap=heap)


def process(*command: object, heap: str = "4g") -> Run:
    return lambda: {"wall": call(*command, heap=heap)[0]}


def printed(keys: str, *command: object) -> Run:
    """A process that prints its own figures, one for each of the keys."""
    return lambda: dict(zip(keys.split(), map(float, call(*command)[1].split()), strict=True))


def python(script: str) -> tuple[object, ...]:
    return sys.executable, Path(__file__).with_name(script)


def java(main: str, *more: str, tuned: bool = True) -> tuple[object, ...]:
    class_path = f"{ROOT}/target/test-classes:{ROOT}/target/classes:{(ROOT / 'target/class-path').read_text()}"
    options = [f"@{ROOT}/conf/jvm.options", *([f"@{ROOT}/conf/jvm-local.options"] if tuned else [])]
    return "java", *options, *more, "-cp", class_path, f"dev.docsim.benchmark.{main}"


def medians(runs: dict[str, Run], rounds: int) -> dict[str, Timings]:
    """Takes the runs in turn, so that a slow spell of the machine falls on all of them."""
    times = [{name: run() for name, run in runs.items()} for _ in range(rounds)]
    return {
        name: {key: statistics.median(each[name][key] for each in times) for key in times[0][name]} for name in runs
    }


def print_table(times: dict[str, Timings], keys: tuple[str, ...] = STAGES) -> None:
    print("| | " + " | ".join(keys) + " |\n|---|" + "--:|" * len(keys))
    for name, seconds in times.items():
        print(f"| {name} | " + " | ".join(f"{seconds.get(key, 0):.1f}" for key in keys) + " |", flush=True)
    print()
