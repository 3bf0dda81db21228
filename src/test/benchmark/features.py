"""The tables of docsim's own commands and sizes."""

import itertools
import json
import shutil
import statistics
from pathlib import Path

from inputs import Inputs
from timing import ROOT, SCRATCH, Timings, call, docsim, java, medians, print_table, to_csv


def stages(cases: dict[str, tuple[object, ...]], rounds: int) -> None:
    print_table(medians({name: docsim(*arguments) for name, arguments in cases.items()}, rounds))


def commands(inputs: Inputs, rounds: int) -> None:
    imdb, (a, b) = inputs.corpus("imdb"), inputs.column("imdb", "id")[:2]
    cases = {
        "`neighbors`": ("neighbors", imdb),
        "`neighbors --preset topics`": ("neighbors", imdb, "--preset", "topics"),
        "`neighbors --same`, 100 groups": ("neighbors", inputs.grouped(100), "--same", "group"),
        "`neighbors --same`, 50,000 groups": ("neighbors", inputs.grouped(50_000), "--same", "group"),
        "`duplicates`": ("duplicates", imdb),
        "`explain`": ("explain", imdb, a, b),
        "`cluster --clusters 20`": ("cluster", imdb, "--clusters", 20),
        "`classify`, against itself": ("classify", imdb, "--against", imdb),
        "`evaluate`": ("evaluate", imdb),
        "`score`, a million pairs": ("score", inputs.pairs(1_000_000)),
    }
    stages(cases, rounds)


def shapes(inputs: Inputs, rounds: int) -> None:
    reviews = inputs.first(20_000)
    cases = {
        "20,000 reviews in one file": ("neighbors", reviews),
        "The same as 20,000 files": ("neighbors", inputs.folder(20_000)),
        "20,000 copies of one review": ("neighbors", inputs.copies(20_000)),
        "20,000 reviews, `--top-k 1000`": ("neighbors", reviews, "--top-k", 1000),
        "`vectors` of 20,000 reviews": ("vectors", reviews),
        "200 books of 650 KB": ("neighbors", inputs.books()),
        "Full `matrix` of 10,000 reviews": ("matrix", inputs.first(10_000)),
        "2,000 reviews, `cosine,bidirectional`": ("neighbors", inputs.first(2000), "--measure", "cosine,bidirectional"),
    }
    stages(cases, rounds)


def words(inputs: Inputs, rounds: int) -> None:
    pairs, similarities = inputs.pairs(100_000), ("related", "path", "wu-palmer", "lesk", "pmi", "lcs")
    cases = {"`score`": ("score", pairs)}
    cases |= {f"`--measure {name}`": ("score", pairs, "--measure", name) for name in ("cosine", "soft-cosine")}
    cases |= {f"`--word-similarity {name}`": ("score", pairs, "--word-similarity", name) for name in similarities}
    stages(cases, rounds)


def job_nights(first: Path, count: int, inputs: Inputs, more: str = "", heap: str = "4g") -> list[Timings]:
    job, output = SCRATCH / "job.conf", SCRATCH / "nightly"
    shutil.rmtree(output, ignore_errors=True)
    times = []
    for tonight in itertools.islice(inputs.nights(first), count):
        job.write_text(f"command = neighbors\ninput = {tonight.name}\noutput = nightly\nkeep = 1\n{more}\n")
        wall, _ = call(ROOT / "docsim", "run", job, heap=heap)
        manifest = json.loads((output / "runs" / (output / "LATEST").read_text().strip() / "manifest.json").read_text())
        times.append(manifest["seconds"] | {"wall": wall, "rejoined": manifest["counts"].get("rejoined", 0)})
    return times


def nights(inputs: Inputs, rounds: int) -> None:
    reviews = inputs.first(100_000)
    spearman = job_nights(reviews, 2, inputs, "measure = spearman")
    cosine = job_nights(reviews, 31, inputs)
    search = docsim("neighbors", inputs.first(100), "--against", SCRATCH / "nightly")
    table = {
        "First night": cosine[0],
        "Second night": cosine[1],
        "Mean of 30 nights": {key: statistics.mean(night[key] for night in cosine[1:]) for key in cosine[1]},
        "Spearman, first night": spearman[0],
        "Spearman, second night": spearman[1],
    }
    print_table(table | medians({"100 queries against the last run": search}, rounds))
    queries = SCRATCH / "queries.txt"
    queries.write_text("\n".join(inputs.reviews[::100]), encoding="utf-8")
    print("NeighborIndex:", call(*java("IndexLatency", "-Xmx1g"), SCRATCH / "nightly", queries)[1])
    print("Lists rejoined:", *(night["rejoined"] for night in cosine[1:]), end="\n\n")


def sizing(inputs: Inputs, _: int) -> None:
    table = {}
    for size in (100_000, 300_000, 1_000_000):
        first, second = job_nights(inputs.recombined(size), 2, inputs, heap="12g")
        table |= {f"{size:,} documents, first night": first, f"{size:,} documents, second night": second}
    print_table(table)


def copies(inputs: Inputs, rounds: int) -> None:
    runs = {
        "100,000 recombined, in 8 GB": to_csv("duplicates", inputs.recombined(100_000), heap="8g"),
        "A million recombined, in 8 GB": to_csv("duplicates", inputs.recombined(1_000_000), heap="8g"),
        "30,000 reviews, in 512 MB": to_csv("duplicates", inputs.first(30_000), heap="512m"),
        "30,000 copies of a template, in 512 MB": to_csv("duplicates", inputs.template(30_000), heap="512m"),
    }
    print_table(medians(runs, rounds), ("wall",))


def plumbing(inputs: Inputs, _: int) -> None:
    import pandas as pd

    for corpus in ("imdb", "dblp-titles"):
        file = SCRATCH / "corpus.parquet"
        pd.DataFrame({column: inputs.column(corpus, column) for column in ("id", "text")}).to_parquet(file)
        print(corpus, call(*java("PlumbingComparison"), file)[1], sep="\n", flush=True)


TABLES = (commands, shapes, words, nights, sizing, copies, plumbing)
