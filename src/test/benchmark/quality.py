"""Prints the tables of docs/quality.md: the main presets on every labelled set, beside scikit-learn."""

import argparse
import csv
import io
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import pearsonr, spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer

ROOT = Path(__file__).resolve().parents[3]
PRESETS = ["documents", "topics", "sentences", "names", "records"]
VARIATIONS = [
    "documents --measure jaccard",
    "documents --terms stems",
    "sentences --measure cosine",
    "sentences --measure soft-cosine",
]
PEERS = {
    "scikit-learn, defaults": {},
    "scikit-learn, stop words and log counts": {"stop_words": "english", "sublinear_tf": True},
}
DOCUMENTS = {
    "Posts": "20news.jsonl.gz",
    "Questions": "stackoverflow-titles.jsonl.gz",
    "Reviews": "imdb.jsonl.gz",
    "Titles": "dblp-titles.jsonl.gz",
    "Names": "company-names.jsonl.gz",
    "Classics": "classics",
}
PAIRS = {
    "STS dev": "stsb/pairs-dev.tsv",
    "STS train": "stsb/pairs-train.tsv",
    "Lee": "lee/pairs.tsv",
    "MSRP": "msrp/pairs-train.tsv",
}
QUERIES, K, FOLDS = 10_000, 10, 5


def is_lee(path: Path) -> bool:
    """Most of its pairs are unrelated, and their order is noise, so it is judged by Pearson's correlation."""
    return path.parent.name == "lee"


def docsim(path: Path) -> dict[str, float]:
    command = [ROOT / "docsim", "evaluate", path, "--sample", str(QUERIES)]
    rows = pd.read_csv(io.StringIO(subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout))
    return dict(rows[rows.metric == ("pearson" if is_lee(path) else rows.metric[0])][["method", "value"]].to_numpy())


def precision(path: Path, options: dict[str, object]) -> float:
    if path.is_dir():
        files = sorted(path.glob("*/*"))
        texts, labels = [file.read_text("utf-8") for file in files], np.array([file.parent.name for file in files])
    else:
        table = pd.read_json(path, lines=True, dtype=False)
        texts, labels = table.text, table.label.to_numpy()
    vectors = TfidfVectorizer(**options).fit_transform(texts)
    by_term, agreeing = vectors.T.tocsr(), []
    for query in np.linspace(0, len(labels) - 1, min(QUERIES, len(labels))).astype(int):
        row = vectors[query] @ by_term
        others, scores = row.indices[row.indices != query], row.data[row.indices != query]
        best = others[np.argpartition(-scores, K)[:K]] if len(others) > K else others
        agreeing.append((labels[best] == labels[query]).sum() / K)
    return float(np.mean(agreeing))


def agreement(path: Path, options: dict[str, object]) -> float:
    table = pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE)
    vectorizer = TfidfVectorizer(**options).fit(set(table.text_a) | set(table.text_b))
    scores = np.asarray(vectorizer.transform(table.text_a).multiply(vectorizer.transform(table.text_b)).sum(1)).ravel()
    labels = table.label.to_numpy()
    if not set(labels) <= {0, 1}:
        return (pearsonr if is_lee(path) else spearmanr)(labels, scores).statistic
    right = 0
    for fold in range(FOLDS):
        tested = np.arange(len(labels)) % FOLDS == fold
        steps = np.unique(scores[~tested])
        thresholds = np.concatenate([[-np.inf], (steps[1:] + steps[:-1]) / 2, [np.inf]])
        threshold = thresholds[((scores[~tested] > thresholds[:, None]) == labels[~tested]).sum(1).argmax()]
        right += ((scores[tested] > threshold) == labels[tested]).sum()
    return right / len(labels)


def print_table(data: Path, sets: dict[str, str], peer) -> None:
    columns = {
        name: docsim(data / file) | {method: peer(data / file, options) for method, options in PEERS.items()}
        for name, file in sets.items()
    }
    table = pd.DataFrame(columns)
    first = [*PRESETS, *PEERS, "baseline"]
    print("| | " + " | ".join(sets) + " |\n|---|" + "--:|" * len(sets))
    for method, values in table.loc[first + [name for name in VARIATIONS if name in table.index]].iterrows():
        name = method if method in first[len(PRESETS) :] else f"`{method}`"
        cells = (
            f"**{value:.3f}**" if round(value, 3) == round(best, 3) else f"{value:.3f}"
            for value, best in zip(values, table.max(), strict=True)
        )
        print(f"| {name} | " + " | ".join(cells) + " |")
    print(flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the labelled sets")
    folder = parser.parse_args().data
    print_table(folder, PAIRS, agreement)
    print_table(folder, DOCUMENTS, precision)
