"""The Spark session that docsim runs in."""

import os
import re
import shutil
import subprocess
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

# The docsim command needs only the paths below, and should not wait for pyspark.
lazy from py4j.java_gateway import JavaClass
lazy from pyspark import SparkConf, SparkContext
lazy from pyspark.errors import IllegalArgumentException
lazy from pyspark.java_gateway import launch_gateway
lazy from pyspark.sql import SparkSession, is_remote

HOME = Path(__file__).resolve().parent / "home"

JAR = str(HOME / "docsim.jar")
"""The jar, for the setting spark.jars of a session of your own."""

_STARTUP_NOTICES = (
    "WARNING: Using incubator modules",
    "sun.security.action not in java.base",
    "compiler directives added",
    "log level",
    "logging level",
)
_NO_CONNECT = (
    "docsim runs inside Spark's driver, which Spark Connect gives no access to. Use a classic session, "
    "or submit docsim.jar to the cluster with table:NAME as its input and output."
)
# Spark needs 450 MiB, and does not count the collector's survivor space. launch.sh has the same limit.
_MIN_HEAP_MIB = 480
_starting = threading.Lock()


def session() -> SparkSession:
    """The active Spark session, or else a new local one that has docsim's jar and logs nothing."""

    with _starting:
        if is_remote() or "SPARK_REMOTE" in os.environ:
            raise ValueError(_NO_CONNECT)
        return checked(SparkSession.getActiveSession() or SparkSession._instantiatedSession or _start())


def checked(spark: Any) -> SparkSession:
    """Refuses a session that docsim cannot run in."""

    if not isinstance(spark, SparkSession):
        raise ValueError(_NO_CONNECT)
    if not isinstance(getattr(spark._jvm, "dev.docsim.ml.Docsim"), JavaClass):
        raise ValueError(
            f"This Spark session lacks docsim's jar, {JAR}. Restart Python, and get the session from "
            'docsim.session() or build it with .config("spark.jars", docsim.JAR). On a cluster, add it with --jars.'
        )
    return spark


def _start() -> SparkSession:

    # Under spark-submit, or after another context, the JVM and its settings are not ours to choose.
    if SparkContext._gateway is None and "PYSPARK_GATEWAY_PORT" not in os.environ:
        if shutil.which(_get_java_path()) is None:
            raise ValueError("docsim needs Java. Install JDK 25, or set JAVA_HOME.")
        settings = _local_settings()
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        gateway = launch_gateway(SparkConf(loadDefaults=False).setAll(list(settings.items())), pipes)  # type: ignore[no-untyped-call]
        threading.Thread(target=_forward, args=[gateway.proc.stdout], daemon=True).start()
        SparkContext._ensure_initialized(gateway=gateway)
    # docsim hands Spark only Arrow tables, so pyspark's own support for pandas does not matter to it.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
        return SparkSession.builder.getOrCreate()


def _local_settings() -> dict[str, str]:
    conf = HOME / "conf"
    lines = (conf / "spark-laptop.conf").read_text(encoding="utf-8").splitlines()
    settings = dict(line.split(maxsplit=1) for line in lines if line.startswith("spark."))
    options = [
        f"@{conf / 'jvm.options'}",
        f"@{conf / 'jvm-local.options'}",
        f"-XX:CompilerDirectivesFile={conf / 'jit.json'}",
        f"-Dlog4j2.configurationFile={conf / 'log4j2-laptop.properties'}",
    ]
    return settings | {
        "spark.master": "local[*]",
        "spark.app.name": "docsim",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.execution.arrow.pyspark.enabled": "true",
        "spark.driver.memory": f"{_choose_heap_mib()}m",
        "spark.driver.extraClassPath": JAR,
        "spark.driver.extraJavaOptions": " ".join(f'"{option}"' for option in options),
    }


def _get_java_path() -> str:
    return os.path.join(java_home, "bin", "java") if (java_home := os.environ.get("JAVA_HOME")) else "java"


def _choose_heap_mib() -> int:
    """DOCSIM_HEAP, or else half of the available memory, since Python holds the frames too."""
    if heap := os.environ.get("DOCSIM_HEAP"):
        size = re.fullmatch(r"([0-9]{1,15})([kmgt]?)", heap.lower())
        heap_mib = int(size[1]) << 10 * " kmgt".index(size[2] or " ") >> 20 if size else 0
        if heap_mib < _MIN_HEAP_MIB:
            raise ValueError(
                f"DOCSIM_HEAP must be a whole number with the unit m or g, and at least {_MIN_HEAP_MIB}m, "
                f"not '{heap}'. Set it to a size such as 8g, or unset it."
            )
        return heap_mib
    # The JVM knows a container's memory limit. spark-submit always passes -Xmx, so it takes a process of its own.
    command = [_get_java_path(), "-XX:MaxRAMPercentage=50", "-XX:+PrintFlagsFinal", "-version"]
    flags = subprocess.run(command, capture_output=True, text=True, errors="replace", check=True).stdout
    return max(_MIN_HEAP_MIB, int(re.findall(r"\bMaxHeapSize += (\d+)", flags)[0]) >> 20)


def get_working_directory() -> str:
    """The JVM keeps the working directory that it started in, so each call passes Python's current one."""
    try:
        return os.getcwd()
    except FileNotFoundError:
        # The directory was deleted. No path exists below this one either, so only relative paths fail.
        return os.devnull


def _forward(output: IO[bytes]) -> None:
    """Passes on what the JVM prints, such as a model's download, where a notebook shows it too."""
    for line in output:
        text = line.decode(errors="replace")
        if not any(notice in text for notice in _STARTUP_NOTICES):
            sys.stderr.write(text)


@contextmanager
def user_errors(names: dict[str, str] | None = None) -> Iterator[None]:
    """Raises the JVM's UserError as a ValueError. In its message, each key of the names becomes its value."""

    try:
        yield
    except IllegalArgumentException as error:
        raise ValueError(renamed(str(error), names or {})) from None


def renamed(message: str, names: dict[str, str]) -> str:
    for old, new in names.items():
        message = message.replace(old, new)
    return message
