import inspect
import io
import json
import subprocess

import docsim
import numpy as np
import pandas as pd
import pytest


def test_the_rows_are_those_of_the_installed_command(articles, tmp_path):
    articles.to_csv(tmp_path / "articles.csv", index=False)
    command = ["docsim", "neighbors", tmp_path / "articles.csv", "--top-k", "3", "--measure", "cosine,spearman"]
    printed = pd.read_csv(io.BytesIO(subprocess.check_output(command)))

    found = docsim.neighbors(articles, top_k=3, measure=["cosine", "spearman"])

    pd.testing.assert_frame_equal(found, printed)
    assert "40 documents" in found.attrs["summary"]
    assert docsim.neighbors(tmp_path / "articles.csv", top_k=3).cosine.tolist() == printed.cosine.tolist()


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("matrix", {"min_score": 0.1, "keep_columns": "day"}),
        ("vectors", {}),
        ("explain", {"id_a": 100, "id_b": 101}),
        ("duplicates", {"min_score": 0.01}),
        ("cluster", {"clusters": 3}),
        ("evaluate", {"preset": "topics"}),
    ],
)
def test_spark_gives_what_pandas_does(articles, command, options):
    local = getattr(docsim, command)(articles, **options)
    distributed = getattr(docsim, command)(docsim.session().createDataFrame(articles).repartition(3), **options)

    assert len(local) > 0
    pd.testing.assert_frame_equal(distributed.toPandas(), local.reset_index(drop=True), check_dtype=False)


def test_ids_keep_their_types_even_where_there_is_no_match():
    left = pd.DataFrame({"id": ["007", "x"], "name": ["Sony PS-LX350 turntable", "qqq"], "junk": [{1}, 2]})
    right = pd.DataFrame({"name": ["sony pslx350"]}, index=[2**60 + 1])

    found = docsim.match(left, against=right, text_column=["name:2"])

    assert found.id.tolist() == ["007", "x"]
    assert found.match.tolist() == [2**60 + 1, pd.NA]


def test_a_lists_ids_are_its_positions():
    texts = ["the night ferry", "fresh bread", "a late ferry"]
    assert docsim.neighbors(texts)[["id", "neighbor"]].to_numpy().tolist() == [[0, 2], [2, 0]]
    labelled = pd.DataFrame({"text": texts, "label": [7, 8, 7]})
    assert docsim.classify(["bread"], against=labelled).label.tolist() == [8]
    assert docsim.score(pd.DataFrame({"text_a": ["a car"], "text_b": ["a car"]})).alignment.tolist() == [1]


def test_embeddings_alone_give_numpys_neighbors():
    vectors = np.random.default_rng(1).normal(size=(200, 16)).astype("float32")
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    found = docsim.neighbors(pd.DataFrame({"v": list(vectors)}), embedding_column="v", embedding_weight=1, top_k=1)

    assert found.sort_values("id").neighbor.tolist() == (unit @ unit.T - np.eye(200)).argmax(axis=1).tolist()


def test_errors_name_keywords_and_inputs(articles):
    with pytest.raises(ValueError, match=r"^top_k must be a whole number"):
        docsim.neighbors(articles, top_k=0)
    with pytest.raises(ValueError, match=r"^<input> has no column 'body'.* with text_column\.$"):
        docsim.neighbors(articles, text_column="body")
    with pytest.raises(ValueError, match=r"^The id '100' is used twice"):
        docsim.neighbors(articles.assign(id=100))
    with pytest.raises(ValueError, match="not a dict"):
        docsim.neighbors({"a": "text"})


def test_every_option_is_a_described_keyword():
    assert "text_column" in inspect.signature(docsim.match).parameters
    assert "top_k: Neighbours for each document" in docsim.neighbors.__doc__


def test_its_own_session_is_quiet_and_has_the_vector_kernel(run_python, tmp_path):
    done = run_python("import docsim; docsim.neighbors(['a ferry', 'the ferry'], output='result')")

    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert json.loads((tmp_path / "result/manifest.json").read_text())["kernel"] == "vector"


SESSION = """
import docsim, pyspark.sql
pyspark.sql.SparkSession.builder.config("spark.ui.enabled", False){}.getOrCreate()
print(docsim.neighbors(["a ferry", "the ferry"]).neighbor.tolist())
"""


def test_a_session_without_the_jar_is_told_how_to_get_it(run_python):
    assert 'config("spark.jars", docsim.JAR)' in run_python(SESSION.format("")).stderr


def test_pandas_works_with_executors_of_their_own(run_python):
    cluster = '.config("spark.jars", docsim.JAR).master("local-cluster[1,2,1024]")'
    spark_home = docsim.session().sparkContext._jvm.System.getenv("SPARK_HOME")
    done = run_python(SESSION.format(cluster), SPARK_HOME=spark_home, SPARK_SCALA_VERSION="2.13")
    assert done.stdout == "[1, 0]\n", done.stderr


def test_spark_connect_is_told_what_to_do(run_python):
    done = run_python("import docsim; docsim.neighbors(['a'])", SPARK_REMOTE="sc://127.0.0.1:1")
    assert "Use a classic session" in done.stderr
