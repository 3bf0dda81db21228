"""Calls a command of the Python package on pandas frames, and prints the seconds of each call.

Usage: frames.py CALLS COMMAND OPTION=VALUE...    a JSON Lines file among the values is passed as a frame
"""

import sys
import time

import docsim
import pandas as pd

options = {
    name.replace("-", "_"): pd.read_json(value, lines=True, dtype=False) if value.endswith(".jsonl") else value
    for name, value in (argument.split("=", 1) for argument in sys.argv[3:])
}
for _ in range(int(sys.argv[1])):
    start = time.perf_counter()
    getattr(docsim, sys.argv[2])(**options)
    print(time.perf_counter() - start)
