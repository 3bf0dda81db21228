import docsim
import pytest
from docsim.ml import TermExtractor, TermWeighter, TermWeighterModel
from pyspark.ml import Pipeline, PipelineModel


def test_a_pipeline_from_python_loads_in_java(articles, tmp_path):
    spark = docsim.session()
    frame = spark.createDataFrame(articles)
    pipeline = Pipeline(stages=[TermExtractor(terms="stems", stopWords=["the"]), TermWeighter().setMinDf(2)])
    model = pipeline.fit(frame)
    pipeline.save(str(tmp_path / "pipeline"))
    model.save(str(tmp_path / "model"))

    in_java = spark._jvm.org.apache.spark.ml.PipelineModel.load(str(tmp_path / "model"))

    assert type(frame)(in_java.transform(frame._jdf), spark).collect() == model.transform(frame).collect()
    assert "stems:the" not in model.stages[1].vocabulary
    extractor, weighter = Pipeline.load(str(tmp_path / "pipeline")).getStages()
    assert (extractor.getStopWords(), weighter.getMinDf(), weighter.getWeighting()) == (["the"], 2, "log-tfidf")


def test_the_released_model_loads_in_python(checkout):
    frame = docsim.session().createDataFrame([("",)], "text string")
    saved = checkout / "src/test/resources/model-format-1"

    model = PipelineModel.load(str(saved))

    vocabulary = model.stages[1].vocabulary
    assert TermWeighterModel.load(str(next(saved.glob("stages/1_*")))).vocabulary == vocabulary
    word = frame.selectExpr(f"'{vocabulary[-1].removeprefix('words:')}' AS text")
    assert model.transform(word).first().features.indices.tolist() == [len(vocabulary) - 1]


def test_a_bad_param_is_a_value_error(articles):
    with pytest.raises(ValueError, match=r"^npFilter must be"):
        TermExtractor(npFilter=9).transform(docsim.session().createDataFrame(articles))
