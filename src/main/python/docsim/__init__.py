"""Finds related documents, duplicates and matching records. Each of docsim's commands is a function:

    docsim.neighbors(articles, text_column="body", top_k=5)
    docsim.match(shop_a, against=shop_b, text_column=["name:2", "description"])

The stages for pyspark.ml are in docsim.ml.
"""

from importlib import import_module
from typing import Any

from docsim._commands import *  # noqa: F403
from docsim._session import JAR as JAR
from docsim._session import session as session


def __getattr__(name: str) -> Any:
    # pyspark.ml takes a second to import, which the docsim command should not wait for.
    if name == "ml":
        return import_module("docsim.ml")
    if name == "__version__":
        return import_module("importlib.metadata").version("docsim")
    raise AttributeError(f"module 'docsim' has no attribute '{name}'")
