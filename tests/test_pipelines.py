from concurrent.futures import ThreadPoolExecutor

import pandas
import pytest
import transformers
from datasets import Dataset

from modeling_mts import InputError, pipeline

from .conftest import EXAMPLES
from .summarize.embedded.test_promises import made_up_events

RECORDS = [
    {"date": "1921-05-02", "text": "The ferry began to run."},
    {"date": "1964-01-09", "text": "A car deck was added."},
]
TEXT = "In 1921, the ferry began to run. In 1964, a car deck was added."
FRAME = pandas.DataFrame(RECORDS).astype({"date": "datetime64[s]"})
INPUTS = {
    "records": RECORDS[::-1],
    "strings": [f"{record['date']}: {record['text']}" for record in RECORDS],
    "pairs": [tuple(record.values()) for record in RECORDS],
    "prose": TEXT,
    "dict": {"events": RECORDS},
    "frame": FRAME,
    "indexed frame": FRAME.set_index("date"),
    "dataset of events": Dataset.from_list(RECORDS),
    "dataset of timelines": Dataset.from_list([{"events": RECORDS}]),
    "frame of timelines": Dataset.from_list([{"events": RECORDS}]).to_pandas(),
}


@pytest.mark.parametrize("kind", INPUTS)
def test_every_kind_of_input_gives_the_same_summary(summarizer, kind):
    (result,) = summarizer(INPUTS[kind], sentences=2)
    assert result["summary_text"] == TEXT
    assert [sentence["events"] for sentence in result["sentences"]] == [[0], [1]]


@pytest.mark.parametrize("free", [False, True])
def test_batches_and_threads_give_the_text_of_one_at_a_time(summarizer, free):
    timelines = [made_up_events(size, size) for size in (3, 12, 1, 7)]
    alone = [summarizer(timeline, free=free)[0] for timeline in timelines]
    assert summarizer(timelines, free=free, batch_size=3) == alone
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda timeline: summarizer(timeline, free=free)[0], timelines)) == alone


def test_the_default_model_goes_by_language_and_a_named_one_does_not():
    def free(summarizer):
        return summarizer(EXAMPLES / "teahouse.md", free=True, max_new_tokens=60)

    with pytest.warns(UserWarning, match="trained on English"):
        named = free(pipeline(model="mts-en"))
    assert free(transformers.pipeline("timeline-summarization")) == free(pipeline(model="mts-zh")) != named


@pytest.mark.parametrize("nothing", [[], "", {"events": []}, None, [3]])
def test_nothing_to_summarize_is_a_clear_error(summarizer, nothing):
    with pytest.raises(InputError):
        summarizer(nothing)
