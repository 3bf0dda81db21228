"""The table of every command through the command line, a job, the Java library and Python."""

import shutil
import sys

from inputs import Inputs
from timing import ROOT, SCRATCH, Run, call, docsim, java, medians, print_table, printed, python

Options = dict[str, object]
POSITIONAL = ("input", "id-a", "id-b")
COLUMNS = ("command", "job", "Java", "Python")


def cases(inputs: Inputs, size: int) -> dict[str, tuple[str, Options]]:
    posts, others = inputs.labelled("20news", size), inputs.labelled("20news", size // 2, seed=1)
    titles = {"input": inputs.labelled("dblp-titles", size), "against": inputs.labelled("dblp-titles", size, seed=1)}
    questions = inputs.labelled("stackoverflow-titles", size // 4)
    return {
        "`neighbors`": ("neighbors", {"input": posts}),
        "with `--same`": ("neighbors", {"input": posts, "same": "label"}),
        "with column weights": ("neighbors", {"input": posts, "text-column": "label:2,text"}),
        "with `meaning`": ("neighbors", {"input": questions, "preset": "meaning"}),
        "`matrix`": ("matrix", {"input": posts, "min-score": 0.5}),
        "`duplicates`": ("duplicates", {"input": posts}),
        "`match`": ("match", titles),
        "`cluster`": ("cluster", {"input": posts, "clusters": 20}),
        "`classify`": ("classify", {"input": others, "against": posts}),
        "`score`": ("score", {"input": inputs.pairs(size)}),
        "`vectors`": ("vectors", {"input": posts}),
        "`explain`": ("explain", {"input": posts, "id-a": "d0", "id-b": "d1"}),
        "`evaluate`": ("evaluate", {"input": posts}),
    }


def by_command(command: str, options: Options) -> Run:
    named = [part for name, value in options.items() if name not in POSITIONAL for part in (f"--{name}", value)]
    return docsim(command, *(options[name] for name in POSITIONAL if name in options), *named)


def by_job(command: str, options: Options) -> Run:
    def run() -> dict[str, float]:
        job, output = SCRATCH / "job.conf", SCRATCH / "nightly"
        shutil.rmtree(output, ignore_errors=True)
        settings = {"command": command, "output": output} | options
        job.write_text("".join(f'{name} = "{value}"\n' for name, value in settings.items()))
        return {"wall": call(ROOT / "docsim", "run", job)[0]}

    return run


def interfaces(inputs: Inputs, rounds: int) -> None:
    """A small call is made twice in one process, as in a notebook."""
    call(sys.executable, "-m", "pip", "install", "-q", "--force-reinstall", "--no-deps", ROOT / "src/main/python")
    reviews = {"`neighbors`": ("neighbors", {"input": inputs.first(100_000)})}
    for title, chosen, calls in (
        ("200 documents", cases(inputs, 200), "wall again"),
        ("18,000 documents", cases(inputs, 18_000), "wall"),
        ("100,000 reviews", reviews, "wall"),
    ):
        table = {}
        for name, (command, options) in chosen.items():
            arguments = (len(calls.split()), command, *(f"{option}={value}" for option, value in options.items()))
            runs = (
                by_command(command, options),
                by_job(command, options),
                printed(calls, *java("LibraryCall"), *arguments),
                printed(calls, *python("frames.py"), *arguments),
            )
            times = medians(dict(zip(COLUMNS, runs, strict=True)), rounds)
            again = {f"{column}, again": each["again"] for column, each in times.items() if "again" in each}
            table[name] = {column: each["wall"] for column, each in times.items()} | again
        print(f"{title}\n")
        print_table(table, tuple(next(iter(table.values()))))


TABLES = (interfaces,)
