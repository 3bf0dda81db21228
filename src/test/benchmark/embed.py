"""Each text's 10 nearest by sentence-transformers' all-MiniLM-L6-v2.

Usage: embed.py CORPUS.jsonl NEIGHBORS.parquet
"""

import sys

import pandas as pd
from sentence_transformers import SentenceTransformer, util

table = pd.read_json(sys.argv[1], lines=True, dtype=False)
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
vectors, ids = model.encode(table["text"].tolist(), convert_to_tensor=True), table["id"].tolist()
rows = [
    (ids[query], ids[hit["corpus_id"]], hit["score"])
    for query, hits in enumerate(util.semantic_search(vectors, vectors, top_k=11))
    for hit in hits
    if hit["corpus_id"] != query
]
pd.DataFrame(rows, columns=["id", "neighbor", "cosine"]).to_parquet(sys.argv[2])
