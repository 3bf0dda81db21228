"""Near-duplicates as a MinHash script finds them: 3-word shingles, 128 permutations, Jaccard 0.8.

Usage: minhash.py datasketch|rensa CORPUS.jsonl PAIRS.csv
"""

import csv
import json
import re
import sys

THRESHOLD, PERMUTATIONS = 0.8, 128
WORD, TAG = re.compile(r"\w+(?:['.]\w+)*"), re.compile(r"<br\s*/?>")


def shingles(text: str) -> list[str]:
    words = WORD.findall(TAG.sub(" ", text).lower())
    return list(map(" ".join, zip(words, words[1:], words[2:], strict=False))) or [" ".join(words)]


def with_datasketch():
    from datasketch import MinHash, MinHashLSH

    empty = MinHash(num_perm=PERMUTATIONS)

    def sketch(text: str):
        own = empty.copy()
        own.update_batch([shingle.encode() for shingle in shingles(text)])
        return own

    return sketch, MinHashLSH(threshold=THRESHOLD, num_perm=PERMUTATIONS)


def with_rensa():
    from rensa import RMinHash, RMinHashLSH

    def sketch(text: str):
        own = RMinHash(num_perm=PERMUTATIONS, seed=1)
        own.update(shingles(text))
        return own

    return sketch, RMinHashLSH(threshold=THRESHOLD, num_perm=PERMUTATIONS, num_bands=16)


def main(library: str, corpus: str, output: str) -> None:
    sketch, index = {"datasketch": with_datasketch, "rensa": with_rensa}[library]()
    ids, sketches = [], []
    with open(corpus, encoding="utf-8") as lines, open(output, "w", newline="", encoding="utf-8") as out:
        pairs = csv.writer(out)
        pairs.writerow(["id_a", "id_b"])
        for row in map(json.loads, lines):
            own = sketch(row["text"])
            close = (other for other in index.query(own) if own.jaccard(sketches[other]) >= THRESHOLD)
            pairs.writerows((ids[other], row["id"]) for other in close)
            index.insert(len(ids), own)
            ids.append(row["id"])
            sketches.append(own)


if __name__ == "__main__":
    main(*sys.argv[1:])
