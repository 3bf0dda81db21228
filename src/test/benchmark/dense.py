"""Faiss's side of the dense join. Prints its seconds and the sum of the top 10 cosines.

Usage: dense.py VECTORS.parquet    where the vectors are left for docsim
"""

import os
import sys
import time

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from threadpoolctl import threadpool_info

# Faiss brings an old OpenBLAS, which takes a processor that it does not know for one without AVX. NumPy's knows better.
for library in threadpool_info():
    if library["internal_api"] == "openblas":
        os.environ["OPENBLAS_CORETYPE"] = library["architecture"]

import faiss  # noqa: E402

COUNT, DIMENSIONS, CLUSTERS, K = 50_000, 256, 200, 10

draw = np.random.default_rng(1)
centres = draw.standard_normal((CLUSTERS, DIMENSIONS), dtype=np.float32)
vectors = centres[draw.integers(CLUSTERS, size=COUNT)] + 2 * draw.standard_normal((COUNT, DIMENSIONS), dtype=np.float32)
pq.write_table(pa.table({"id": np.arange(COUNT), "values": list(vectors)}), sys.argv[1])

start = time.perf_counter()
faiss.normalize_L2(vectors)
index = faiss.IndexFlatIP(DIMENSIONS)
index.add(vectors)
scores, _ = index.search(vectors, K + 1)
print(time.perf_counter() - start, scores[:, 1:].sum(dtype=np.float64))
