"""Matches two lists with string_grouper: each record's candidates by the cosine of trigrams.

Usage: match.py LEFT.csv RIGHT.csv COLUMN[,COLUMN] MIN_SIMILARITY PAIRS.csv
The first column of each list is its id.
"""

import sys

import pandas as pd
from string_grouper import match_strings


def read(path: str, columns: list[str]) -> tuple[pd.Series, pd.Series]:
    table = pd.read_csv(path, dtype=str, keep_default_na=False, encoding_errors="replace")
    return table[columns[0]].str.cat(table[columns[1:]], sep=" ").rename("text"), table.iloc[:, 0].rename("id")


def main(left: str, right: str, columns: str, least: str, output: str) -> None:
    (texts, ids), (other_texts, other_ids) = (read(path, columns.split(",")) for path in (left, right))
    pairs = match_strings(texts, other_texts, ids, other_ids, min_similarity=float(least), max_n_matches=10)
    pairs[["left_id", "right_id", "similarity"]].to_csv(output, index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
