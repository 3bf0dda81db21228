"""When it loads a pipeline, pyspark imports each stage by the name of its Java class."""

from docsim.ml import *  # noqa: F403
