"""Results come in the order of the input frame, and on its index where each document has one row."""

import docsim
import numpy as np
import pandas as pd
import pytest

ROW_COUNT = 24
TOPICS = np.array(["ferry harbour sail", "bread yeast oven", "violin cello concert"])


def build_frame(index_kind, with_id):
    """Shuffled rows whose ids sort differently as numbers, as text and by position. Each has a unique code."""
    random = np.random.default_rng(5)
    numbers = random.permutation(np.arange(5, 5 + ROW_COUNT))
    topics = random.permutation(np.arange(ROW_COUNT) % 3)
    frame = pd.DataFrame(
        {"topic": topics, "text": [f"{TOPICS[t]} x{n}q" for t, n in zip(topics, numbers, strict=True)]}
    )
    indexes = {
        "shuffled": pd.Index(numbers - 5),
        "filtered": pd.Index(np.sort(numbers) * 7),
        "strings": pd.Index([f"row {n}" for n in numbers], name="id"),
        "dates": pd.to_datetime(numbers, unit="D"),
        "floats": pd.Index(numbers / 4),
        "duplicated": pd.Index(numbers % 5),
        "multi-level": pd.MultiIndex.from_arrays([numbers % 2, numbers % 7], names=["outer", "inner"]),
    }
    frame.index = indexes[index_kind]
    return frame.assign(id=numbers * 3).rename_axis(index=[None] * frame.index.nlevels) if with_id else frame


@pytest.mark.parametrize(
    ("index_kind", "with_id"),
    [
        *[
            (kind, False)
            for kind in ("shuffled", "filtered", "strings", "dates", "floats", "duplicated", "multi-level")
        ],
        *[(kind, True) for kind in ("shuffled", "duplicated", "multi-level")],
    ],
)
def test_a_result_column_can_be_assigned_to_the_input(index_kind, with_id):
    frame = build_frame(index_kind, with_id)
    clusters = docsim.cluster(frame, clusters=3, terms="words")
    matches = docsim.match(frame, against=frame.text.tolist()[::-1])

    frame["cluster"] = clusters["cluster"]
    frame["match"] = matches["match"]

    assert clusters.index.equals(frame.index)
    assert len(set(zip(frame.topic, frame.cluster, strict=True))) == frame.cluster.nunique() == 3
    assert frame.match.tolist() == list(reversed(range(ROW_COUNT)))
    assert len(clusters.merge(matches, on="id")) == ROW_COUNT


def test_classify_takes_a_series_and_labelled_rows_with_duplicated_indexes():
    frame = build_frame("duplicated", with_id=False)
    labelled = pd.DataFrame({"text": TOPICS, "label": [0, 1, 2]}, index=[0, 0, 0])

    frame["label"] = docsim.classify(frame.text, against=labelled, terms="words")["label"]

    assert frame.label.tolist() == frame.topic.tolist()


def test_another_id_column_gives_the_order_too():
    frame = build_frame("duplicated", with_id=True).rename(columns={"id": "SKU"})
    assert docsim.cluster(frame, clusters=3, terms="words", id_column="sku").id.tolist() == frame.SKU.tolist()


def test_a_nested_id_column_gives_the_order_too():
    frame = pd.DataFrame({"meta": [{"id": 3}, {"id": 1}, {"id": 2}], "text": TOPICS})
    assert docsim.match(frame, against=frame.iloc[::-1], id_column="meta.id").match.map(int).tolist() == [3, 1, 2]


@pytest.mark.parametrize(
    "index",
    [
        pd.date_range("2026-01-01", periods=4, tz="Asia/Tokyo")[::-1],
        pd.period_range("2026-01", periods=4, freq="M")[::-1],
        pd.to_timedelta([10, 9, 100, 1], unit="s"),
        pd.interval_range(0, 4)[::-1],
        pd.CategoricalIndex([" b", "N/A", "a ", "007"]),
        pd.Index([2, "1", (0, 1), 0.5]),
        pd.Index([2, None, 1, 0]),
        pd.MultiIndex.from_arrays([[1, 1, 0, 0], list("abab")]),
    ],
    ids=lambda index: f"{type(index).__name__}-{index.dtype}",
)
def test_any_type_of_index_is_kept_even_for_a_row_without_a_text(index):
    texts = pd.Series([TOPICS[2], None, TOPICS[0], TOPICS[1]], index=index)
    matches = docsim.match(texts, against=TOPICS.tolist())
    assert matches.index.equals(index)
    assert matches.match.tolist() == [2, pd.NA, 0, 1]


@pytest.mark.parametrize("min_score", [None, 0.9])
def test_scores_are_on_the_index_of_their_pairs(min_score):
    frame = build_frame("shuffled", with_id=False)
    pairs = pd.DataFrame({"text_a": frame.text, "text_b": frame.text.where(frame.topic == 0, "unrelated")})

    scores = docsim.score(pairs, preset="near-copies", min_score=min_score)

    pd.testing.assert_frame_equal(scores.iloc[:, :-1], pairs[frame.topic == 0] if min_score else pairs)
    assert scores.index[scores.jaccard == 1].equals(frame.index[frame.topic == 0])


def test_duplicates_are_on_the_index_of_their_rows():
    frame = pd.DataFrame({"id": [10, 9, 8, 7], "text": ["a b c", "d e f", "g h i", "a b c"]}, index=list("zyxw"))
    assert list(docsim.duplicates(frame).representative.items()) == [("z", 10), ("w", 10)]


def test_a_square_matrix_has_its_rows_and_columns_in_the_order_of_the_input():
    frame = build_frame("shuffled", with_id=True)

    square = docsim.matrix(frame, square=True, terms="words")

    assert square.index.equals(frame.index)
    assert square.columns.tolist() == ["id", *map(str, frame.id)]
    assert ((square.iloc[:, 1:].to_numpy() > 0) == np.equal.outer(frame.topic.to_numpy(), frame.topic.to_numpy())).all()


def test_several_rows_for_each_document_follow_an_index_that_supplies_the_ids():
    frame = build_frame("shuffled", with_id=False)

    neighbors = docsim.neighbors(frame, top_k=2, terms="words")
    pairs = docsim.matrix(frame, terms="words")

    assert neighbors.id.tolist() == frame.index.repeat(2).tolist()
    assert neighbors["rank"].tolist() == [1, 2] * ROW_COUNT
    assert docsim.vectors(frame, terms="words").id.unique().tolist() == frame.index.tolist()
    positions = list(zip(frame.index.get_indexer(pairs.id_a), frame.index.get_indexer(pairs.id_b), strict=True))
    assert positions == sorted(positions)


def test_a_duplicated_index_is_refused_where_the_result_refers_to_its_labels():
    frame = build_frame("duplicated", with_id=False)
    with pytest.raises(ValueError, match="is used twice"):
        docsim.neighbors(frame)
    with pytest.raises(ValueError, match="is used twice"):
        docsim.match(["ferry"], against=frame)
