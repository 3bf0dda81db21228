"""Prints the tables on matching in docs/quality.md. Usage: matching.py FOLDER_WITH_THE_SETS"""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
from environments import string_grouper

HERE = Path(__file__).resolve().parent
DOCSIM = HERE.parents[2] / "docsim"
LISTS = {
    "Abt-Buy": ("abt-buy", "name", "description"),
    "Amazon-Google": ("amazon-google", "name", "description,manufacturer,price"),
    "DBLP-ACM": ("dblp-acm", "title", "authors,venue,year"),
}
CITATION = "title:2,author,year,journal,volume,number,pages"


def read(source) -> pd.DataFrame:
    return pd.read_csv(source, dtype=str, keep_default_na=False, encoding_errors="replace")


def docsim(*arguments: object) -> pd.DataFrame:
    return read(
        io.StringIO(subprocess.run([DOCSIM, *map(str, arguments)], capture_output=True, text=True, check=True).stdout)
    )


def best_f1(pairs: pd.DataFrame, truth: set[tuple[str, str]]) -> float:
    """Takes the pairs one to one by falling score, and returns the F1 at the best threshold."""
    scored = sorted((-float(score), a, b) for a, b, score in pairs.iloc[:, :3].to_numpy() if b)
    left, right, right_pairs, by_threshold = set(), set(), 0, {}
    for score, a, b in scored:
        if a not in left and b not in right:
            left.add(a)
            right.add(b)
            right_pairs += (a, b) in truth
            by_threshold[score] = 2 * right_pairs / (len(left) + len(truth))
    return max(by_threshold.values())


def grouper(folder: Path, columns: str) -> pd.DataFrame:
    with tempfile.NamedTemporaryFile(suffix=".csv") as out:
        arguments = folder / "left.csv", folder / "right.csv", columns, "0.01", out.name
        subprocess.run([*string_grouper(), *arguments], check=True)
        return read(out.name)


def lists(data: Path) -> None:
    print("| | Columns | `match` | string_grouper, first column | string_grouper, all |\n|---|---|--:|--:|--:|")
    for name, (subfolder, first, second) in LISTS.items():
        folder, columns = data / "matching" / subfolder, f"{first}:2,{second}"
        left, right = folder / "left.csv", folder / "right.csv"
        ids = ("--id-column", read(left).columns[0], "--against-id-column", read(right).columns[0])
        found = (
            docsim("match", left, "--against", right, "--text-column", columns, *ids),
            grouper(folder, first),
            grouper(folder, f"{first},{second}"),
        )
        truth = set(map(tuple, read(folder / "truth.csv").to_numpy()))
        print(
            f"| {name} | `{columns}` | " + " | ".join(f"{best_f1(pairs, truth):.3f}" for pairs in found) + " |",
            flush=True,
        )


def bibliographies(data: Path) -> None:
    presets = ("records", "names", "near-copies")
    print("\n| | " + " | ".join(f"`{preset}`" for preset in presets) + " |\n|---|" + "--:|" * len(presets))
    for folder in sorted((data / "bibliographies").iterdir()):
        truth, cells = set(map(frozenset, read(folder / "truth.csv").to_numpy())), []
        for preset in presets:
            groups = docsim("duplicates", folder / "records.csv", "--preset", preset, "--text-column", CITATION)
            pairs = {
                frozenset((a, b)) for _, ids in groups.groupby("representative").id for a in ids for b in ids if a != b
            }
            cells.append(f"{2 * len(pairs & truth) / (len(pairs) + len(truth)):.3f}")
        print(f"| {folder.name.capitalize()} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    lists(Path(sys.argv[1]))
    bibliographies(Path(sys.argv[1]))
