"""Prints the table on input without copies in docs/quality.md. Usage: controls.py DIRECTORY_WITH_THE_SETS"""

import sys
import tempfile
from pathlib import Path

import pandas as pd
from matching import CITATION, docsim, read

REVIEW_COUNT = 4000
PHRASES = ("One of the", "I have seen", "This is a")


def drop_copies(records: pd.DataFrame, truth_file: Path) -> pd.DataFrame:
    """Keeps one record of each entity. The truth lists all pairs of an entity's records."""
    truth = read(truth_file)
    return records[~records.iloc[:, 0].isin(truth.max(axis=1))]


def print_row(name: str, documents: pd.DataFrame, directory: Path, *options: object) -> None:
    path = directory / "input.csv"
    documents.to_csv(path, index=False)
    rows = docsim("duplicates", path, *options)
    print(f"| {name} | {len(documents):,} | {(rows.id != rows.representative).sum():,} |", flush=True)


def print_table(data: Path, directory: Path) -> None:
    print("| Input | Documents | Removed |\n|---|--:|--:|")
    reviews = pd.read_json(data / "imdb.jsonl.gz", lines=True, nrows=REVIEW_COUNT).drop_duplicates("text")
    reviews = reviews[["id", "text"]]
    phrases = pd.DataFrame({"id": [f"phrase-{index}" for index in range(len(PHRASES))], "text": PHRASES})
    phrases.to_csv(directory / "phrases.csv", index=False)
    missing = reviews.assign(text=reviews.text.mask(reviews.index % 10 == 0, "").mask(reviews.index % 10 == 1, "NULL"))
    containment = ("--measure", "containment")
    print_row("Reviews, a fifth of them empty or `NULL`", missing, directory)
    print_row("Reviews and three phrases, under containment", pd.concat([phrases, reviews]), directory, *containment)
    against = ("--against", directory / "phrases.csv")
    print_row("Reviews against those phrases, under containment", reviews, directory, *containment, *against)

    people_directory = data / "people" / "febrl3"
    people = drop_copies(read(people_directory / "records.csv"), people_directory / "truth.csv")
    print_row("Febrl 3, one record of each person", people, directory, "--text-column", ",".join(people.columns[1:]))
    for source in sorted((data / "bibliographies").iterdir()):
        citations = drop_copies(read(source / "records.csv"), source / "truth.csv")
        print_row(
            f"{source.name.capitalize()}, one record of each paper", citations, directory, "--text-column", CITATION
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary_directory:
        print_table(Path(sys.argv[1]), Path(temporary_directory))
