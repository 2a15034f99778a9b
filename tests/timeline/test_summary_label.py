import json

import pandas as pd
import pytest

from modeling_mts import InputError
from modeling_mts.timeline.objects import as_timelines
from modeling_mts.timeline.options import ReadOptions

from .reading import read

ROW = {
    "events": [
        {"date": year, "text": text} for year, text in [("2003", "Sold."), ("1990", "Built."), ("1995", "Grew.")]
    ],
    "sentences": [{"text": "It was built.", "events": [1]}, {"text": "It grew and was sold.", "events": [0, 2]}],
    "key": [[1], [0]],
}
IN_TIME_ORDER = {
    "sentences": [{"text": "It was built.", "events": [0]}, {"text": "It grew and was sold.", "events": [1, 2]}],
    "key": [[0], [2]],
}


def labelled(**changes):
    return read("rows.jsonl", json.dumps(ROW | changes))


def test_a_label_follows_its_events_into_time_order():
    (timeline,), said = labelled()
    assert (timeline.label, timeline.summary, said) == (IN_TIME_ORDER, "It was built. It grew and was sold.", "")


def test_a_label_survives_parquet_and_a_dataframe(tmp_path):
    pd.DataFrame([ROW]).to_parquet(tmp_path / "rows.parquet")
    (timeline,) = as_timelines(pd.read_parquet(tmp_path / "rows.parquet"), ReadOptions())
    assert timeline.label == IN_TIME_ORDER


def test_a_rows_own_summary_stays():
    assert labelled(summary="A mill.").timelines[0].summary == "A mill."


def test_chinese_sentences_are_joined_without_spaces():
    sentences = [{"text": "工厂建成。", "events": [1]}, {"text": "后来出售。", "events": [0]}]
    assert labelled(sentences=sentences).timelines[0].summary == "工厂建成。后来出售。"


def test_other_fields_of_these_names_are_no_label():
    (timeline,), said = labelled(key="OPS-12", sentences=3)
    assert (timeline.label, said) == (None, "passed over the fields sentences, key")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"key": [[3]]}, "cites event 3"),
        ({"key": [[-1]]}, "cites event -1"),
        ({"key": [[]]}, "cites no event"),
        ({"key": [1, 2]}, "must be a list"),
        ({"sentences": [{"text": "Built.", "events": [True]}]}, "whole numbers"),
        ({"sentences": [{"events": [1]}]}, "with a `text`"),
        ({"events": ["1990: Built.", "", "1995: Grew."]}, "cites event 1"),
    ],
)
def test_a_bad_label_is_refused(changes, message):
    with pytest.raises(InputError, match=f"row 1: .*{message}"):
        labelled(**changes)
