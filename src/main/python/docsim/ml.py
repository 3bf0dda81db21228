"""docsim's stages for pyspark.ml. A pipeline that Java has saved loads here, and the reverse."""

import os
import re
from typing import Any, Self, cast

from pyspark.ml.param import Param, Params, TypeConverters
from pyspark.ml.param.shared import HasInputCol
from pyspark.ml.util import JavaMLReadable, JavaMLReader, JavaMLWritable, JavaMLWriter
from pyspark.ml.wrapper import JavaEstimator, JavaModel, JavaParams, JavaTransformer
from pyspark.sql import DataFrame

from docsim._params import TermParams, WeightParams
from docsim._session import get_working_directory, session, user_errors

__all__ = ["TermExtractor", "TermWeighter", "TermWeighterModel"]

_PACKAGE = "dev.docsim.ml."


def _resolve_path(path: str) -> str:
    """Spark would resolve a relative local path against the JVM's working directory, which ignores os.chdir."""
    default_file_system = session().sparkContext._jsc.hadoopConfiguration().get("fs.defaultFS")
    has_scheme = re.match(r"[a-zA-Z][a-zA-Z0-9+.-]*:/", path)
    is_local = default_file_system.startswith("file:") and not has_scheme
    # An empty path stays empty, so that it is refused and does not name the working directory.
    return os.path.join(get_working_directory(), path) if path and is_local else path


class _Writer(JavaMLWriter):
    def save(self, path: str) -> None:
        super().save(_resolve_path(path))


class _Reader(JavaMLReader[Any]):
    def load(self, path: str) -> Any:
        return super().load(_resolve_path(path))

    @classmethod
    def _java_loader_class(cls, clazz: type) -> str:
        return _PACKAGE + clazz.__name__


class _Stage(JavaParams, HasInputCol, JavaMLReadable[Any], JavaMLWritable):
    # Not HasOutputCol, whose default would replace that of the Java stage.
    outputCol: Param[str] = Param(Params._dummy(), "outputCol", "the column to add", TypeConverters.toString)

    def _create(self, name: str, params: dict[str, Any]) -> None:
        session()
        self._java_obj = self._new_java_obj(_PACKAGE + name, self.uid)
        # The defaults are those of the Java stage.
        self._transfer_params_from_java()
        self._set(**params)

    @classmethod
    def read(cls) -> JavaMLReader[Any]:
        session()
        return _Reader(cls)

    def write(self) -> JavaMLWriter:
        return _Writer(self)

    def setInputCol(self, value: str) -> Self:
        return self._set(inputCol=value)

    def getOutputCol(self) -> str:
        return self.getOrDefault(self.outputCol)

    def setOutputCol(self, value: str) -> Self:
        return self._set(outputCol=value)


class TermExtractor(JavaTransformer, _Stage, TermParams):
    """Turns a column of texts (text) into one of arrays of terms (terms). Its keywords are its params."""

    def __init__(self, **params: Any) -> None:
        super().__init__()
        self._create("TermExtractor", params)

    def _transform(self, dataset: DataFrame) -> DataFrame:
        with user_errors():
            return super()._transform(dataset)


class TermWeighterModel(JavaModel, _Stage, WeightParams):
    """Weighs documents by the statistics that it was fitted to."""

    @property
    def vocabulary(self) -> list[str]:
        """The term of each coordinate, commonest first."""
        return list(cast("Any", self._java_obj).vocabulary())

    def _transform(self, dataset: DataFrame) -> DataFrame:
        with user_errors():
            return super()._transform(dataset)


class TermWeighter(JavaEstimator[TermWeighterModel], _Stage, WeightParams):
    """Counts a column of arrays of terms (terms) into a model that gives weighted vectors (features)."""

    def __init__(self, **params: Any) -> None:
        super().__init__()
        self._create("TermWeighter", params)

    def _create_model(self, java_model: Any) -> TermWeighterModel:
        return TermWeighterModel(java_model)

    def _fit(self, dataset: DataFrame) -> TermWeighterModel:
        with user_errors():
            return super()._fit(dataset)
