import gzip
import json

import pytest

from modeling_mts import InputError, read_timelines
from modeling_mts.timeline.objects import as_timelines
from modeling_mts.timeline.options import ReadOptions
from modeling_mts.timeline.reader import read_bytes

BAD_LINES = {
    "not valid JSON": b'{"events": [',
    "no events": b'{"events": []}',
    "no list of `events`": b'{"id": 7}',
    "--encoding": b'{"events": ["C\xf4te"]}',
    "not text": b"\0\0\0",
    "--day-first": b'{"events": [["03/04/2021", "Signed."]]}',
    "nested more than 100 deep": b'{"events":' * 500 + b"[]" + b"}" * 500,
}


def timeline(number):
    return {"id": number, "events": ["1990: Opened."]}


def with_bad_line(bad, at, count):
    return b"\n".join(bad if row == at else json.dumps(timeline(row)).encode() for row in range(1, count + 1))


@pytest.mark.parametrize("cause", BAD_LINES)
def test_every_timeline_before_a_bad_row_comes_before_the_error(cause, tmp_path):
    (tmp_path / "many.jsonl").write_bytes(with_bad_line(BAD_LINES[cause], 990, 1000))
    ids = []
    with pytest.raises(InputError, match=f"many.jsonl: row 990: .*{cause}"):
        for one in read_timelines(tmp_path / "many.jsonl"):
            ids.append(one.id)
    assert ids == list(range(1, 990))


@pytest.mark.parametrize("cause", BAD_LINES)
@pytest.mark.parametrize(("at", "count"), [(1, 2), (1, 9), (4, 9), (9, 9)])
def test_a_caller_can_go_on_past_a_bad_row(cause, at, count, tmp_path):
    (tmp_path / "many.jsonl").write_bytes(with_bad_line(BAD_LINES[cause], at, count))
    errors = []
    ids = [one.id for one in read_timelines(tmp_path / "many.jsonl", on_bad_row=errors.append)]
    assert ids == [row for row in range(1, count + 1) if row != at]
    (message,) = map(str, errors)
    assert message.startswith(f"{tmp_path / 'many.jsonl'}: row {at}: ") and cause in message


@pytest.mark.filterwarnings("ignore:passed over")
@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("a.json", json.dumps([timeline("a"), {"events": [3]}, timeline("c")], indent=1), "timeline 2: row 1"),
        ("a.json", json.dumps([timeline("a"), None, timeline("c")]), "timeline 2: it has no list"),
        ("a.csv", "timeline,date,text\na,1990,Opened.\nb,1991,\nc,1992,Shut.", "timeline 'b': the timeline has no"),
        ("a.csv", "timeline,date,text\na,1990,Up.\nb,3/4/1991,On.\nc,1992,Off.", "timeline 'b': row 3"),
    ],
)
def test_a_bad_timeline_of_a_list_or_a_table_costs_no_other(name, content, place):
    errors = []
    assert [one.id for one in read_bytes(content.encode(), name, on_bad_row=errors.append)] == ["a", "c"]
    assert len(errors) == 1 and place in str(errors[0])
    timelines = read_bytes(content.encode(), name)
    assert next(timelines).id == "a"
    with pytest.raises(InputError, match=place):
        next(timelines)


def test_a_program_can_go_on_past_a_bad_timeline_of_its_own():
    errors = []
    found = as_timelines([timeline(1), {"events": []}, timeline(3)], ReadOptions(), errors.append)
    assert [one.id for one in found] == [1, 3]
    assert list(map(str, errors)) == ["timeline 2: the timeline has no events"]


def test_a_fault_of_the_whole_file_is_raised_all_the_same():
    cut = gzip.compress(with_bad_line(b"", 0, 3))[:-9]
    with pytest.raises(InputError, match="Compressed file ended"):
        list(read_bytes(cut, "cut.jsonl.gz", on_bad_row=lambda error: None))


def test_the_name_of_an_upload_is_never_opened(tmp_path):
    (tmp_path / "real.csv").write_text("date,text\n1990,On disk.")
    for name in (str(tmp_path / "real.csv"), "-"):
        (found,) = read_bytes(gzip.compress(b"date,text\n2001,Uploaded."), name)
        assert [event.text for event in found.events] == ["Uploaded."]
