"""The tables that set docsim beside other tools."""

from pathlib import Path

from environments import string_grouper
from inputs import Inputs
from timing import (
    ROOT,
    SAMPLE,
    SCRATCH,
    Run,
    call,
    docsim,
    java,
    medians,
    print_table,
    printed,
    process,
    python,
    to_csv,
)

STEMS = ("--terms", "stems")


def script(corpus: Path) -> Run:
    return process(*python("script.py"), "job", corpus, 10, SCRATCH / "script.parquet")


def compare(cases: dict[str, tuple[Run, Run]], key: str, rounds: int) -> None:
    print("| Work | docsim | Other | Ratio |\n|---|--:|--:|--:|")
    for work, (ours, theirs) in cases.items():
        a, b = (each[key] for each in medians({"ours": ours, "theirs": theirs}, rounds).values())
        print(f"| {work} | {a:.1f} | {b:.1f} | {b / a:.2f} |", flush=True)
    print()


def jobs(inputs: Inputs, rounds: int) -> None:
    """Also draws docs/speed.svg."""
    sizes = (2_500, 5_000, 10_000, 20_000, 50_000, 100_000)
    times = {}
    for size in sizes:
        corpus = inputs.first(size)
        runs = {"the script": script(corpus), "docsim": docsim("neighbors", corpus)}
        runs["docsim --terms stems"] = docsim("neighbors", corpus, *STEMS)
        times[size] = {name: each["wall"] for name, each in medians(runs, rounds).items()}
    print_table({f"{size:,} reviews": each for size, each in times.items()}, tuple(times[sizes[0]]))
    draw(times, ROOT / "docs" / "speed.svg")
    posts = inputs.posts(2225)
    small = {"The sample": docsim("neighbors", SAMPLE), "2,225 posts": docsim("neighbors", posts)}
    print_table(medians(small | {"2,225 posts, the script": script(posts)}, rounds), ("wall",))


def draw(times: dict[int, dict[str, float]], path: Path) -> None:
    from matplotlib import pyplot

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "docsim"})
    figure, axes = pyplot.subplots(figsize=(6.4, 3.6), layout="constrained")
    for name in next(iter(times.values())):
        axes.loglog(list(times), [each[name] for each in times.values()], marker="o", label=name)
    axes.minorticks_off()
    axes.set_xticks(list(times), [f"{size:,}" for size in times])
    seconds = [2, 5, 10, 20, 50, 100]
    axes.set_yticks(seconds, list(map(str, seconds)))
    axes.set(xlabel="Film reviews", ylabel="Seconds for the whole job")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))


def joins(inputs: Inputs, rounds: int) -> None:
    def case(corpus: Path, k: int, *options: str) -> tuple[Run, Run]:
        vectors = SCRATCH / f"{corpus.name}.parquet"
        call(ROOT / "docsim", "vectors", corpus, *options, "--output", vectors, "--overwrite")
        theirs = printed("join", *python("script.py"), "join", vectors, k)
        return docsim("neighbors", corpus, *options, "--top-k", k), theirs

    cases = {
        "100,000 reviews, stems": case(inputs.first(100_000), 10, *STEMS),
        "Names": case(inputs.corpus("company-names"), 10, "--terms", "chars"),
        "Titles": case(inputs.corpus("dblp-titles"), 10),
        "20,000 reviews, top 1,000": case(inputs.first(20_000), 1000, *STEMS),
    }
    compare(cases, "join", rounds)


def dense(_: Inputs, rounds: int) -> None:
    vectors = SCRATCH / "dense.parquet"
    runs = {"Faiss": printed("join sum", *python("dense.py"), vectors)}
    runs |= {name: printed("join sum", *java("DenseJoin"), vectors, name) for name in ("cosine", "spearman")}
    print_table(medians(runs, rounds), ("join", "sum"))


def embeddings(inputs: Inputs, rounds: int) -> None:
    def case(corpus: Path) -> tuple[Run, Run]:
        theirs = process(*python("embed.py"), corpus, SCRATCH / "embed.parquet")
        return docsim("neighbors", corpus, "--preset", "meaning"), theirs

    # Both sides fetch their model before the clock runs.
    for run in case(inputs.posts(20)):
        run()
    cases = {"20,000 questions": case(inputs.corpus("stackoverflow-titles")), "2,225 posts": case(inputs.posts(2225))}
    compare(cases, "wall", rounds)


def duplicates(inputs: Inputs, rounds: int) -> None:
    def pairs(table: str) -> set[frozenset[str]]:
        return {frozenset(line.split(",")[:2]) for line in table.splitlines()[1:]}

    reviews, libraries = inputs.first(100_000), ("datasketch", "rensa")
    runs = {name: process(*python("minhash.py"), name, reviews, SCRATCH / f"{name}.csv") for name in libraries}
    print_table(medians({"docsim": to_csv("duplicates", reviews)} | runs, rounds), ("wall",))
    true = pairs(call(ROOT / "docsim", "matrix", reviews, "--preset", "near-copies", "--min-score", 0.8)[1])
    for library in libraries:
        found = pairs((SCRATCH / f"{library}.csv").read_text())
        print(f"{library} finds {len(found & true)} of the {len(true)} true pairs, and {len(found - true)} others\n")


def matching(inputs: Inputs, rounds: int) -> None:
    left, right = inputs.halves("company-names")
    theirs = process(*string_grouper(), left, right, "text", 0.8, SCRATCH / "grouper.csv")
    compare(
        {"Half of the names against the other": (to_csv("match", left, "--against", right), theirs)}, "wall", rounds
    )


def tagging(inputs: Inputs, _: int) -> None:
    """CoreNLP's pipeline shares the JVM, so that is not tuned to docsim."""
    for corpus in ("20news", "imdb"):
        print(corpus, call(*java("TextComparison", tuned=False), inputs.corpus(corpus), 2000, 10_000)[1], flush=True)


TABLES = (jobs, joins, dense, embeddings, duplicates, matching, tagging)
