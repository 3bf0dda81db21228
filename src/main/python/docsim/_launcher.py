"""The docsim command, on the Spark that pyspark brings."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from docsim._session import HOME, JAR

SCRIPT = 'set -euo pipefail; home=$0 jar=$1 class_path=$2 cache=$3; shift 3; source "$home/launch.sh"'


def main() -> None:
    pyspark = find_spec("pyspark")
    if pyspark is None or pyspark.origin is None:
        sys.exit("docsim: pyspark is missing. Install it with pip.")
    class_path = f"{JAR}:{Path(pyspark.origin).parent / 'jars' / '*'}"
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "docsim"
    os.execvp("bash", ["bash", "-c", SCRIPT, str(HOME), str(JAR), class_path, str(cache), *sys.argv[1:]])
