"""What a Python user would write in place of `docsim neighbors`: pandas, scikit-learn and sparse_dot_topn.

Usage: script.py job CORPUS.jsonl K NEIGHBORS.parquet    the whole job
       script.py join VECTORS.parquet K                  only the join, of what `docsim vectors` wrote; prints seconds
"""

import os
import sys
import time

import numpy as np
import pandas as pd
from scipy.sparse import coo_matrix, csr_matrix
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize
from sparse_dot_topn import sp_matmul_topn


def best(vectors: csr_matrix, k: int) -> coo_matrix:
    """One more than k, since a document finds itself."""
    return sp_matmul_topn(vectors, vectors.T.tocsr(), top_n=k + 1, sort=True, n_threads=os.cpu_count()).tocoo()


def job(corpus: str, k: str, output: str) -> None:
    table = pd.read_json(corpus, lines=True, dtype=False)
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True, dtype=np.float32).fit_transform(table["text"])
    pairs, ids = best(vectors, int(k)), table["id"].to_numpy()
    others = pairs.row != pairs.col
    rows = {"id": ids[pairs.row[others]], "neighbor": ids[pairs.col[others]], "cosine": pairs.data[others]}
    pd.DataFrame(rows).to_parquet(output)


def join(path: str, k: str) -> None:
    table = pd.read_parquet(path)
    cells = pd.factorize(table["id"])[0], pd.factorize(table["term"])[0]
    vectors = normalize(csr_matrix((table["weight"].to_numpy(np.float32), cells)))
    start = time.perf_counter()
    best(vectors, int(k))
    print(time.perf_counter() - start)


if __name__ == "__main__":
    (job if sys.argv[1] == "job" else join)(*sys.argv[2:])
