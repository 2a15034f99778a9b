import csv
import json

import pytest

from ..conftest import EXAMPLES, run_python

LIGHTHOUSE = EXAMPLES / "lighthouse.csv"


@pytest.mark.parametrize("mode", [[], ["--fast"], ["--free"]])
def test_json_has_a_line_for_each_timeline_whose_numbers_index_its_events(mts, mode):
    file = EXAMPLES / "summaries.jsonl"
    summaries, read = (
        [json.loads(line) for line in mts(*command, file, "--format", "json").out.splitlines()]
        for command in (["summarize", *mode], ["events"])
    )
    assert [list(one) for one in summaries] == [["id", "title", "model", "summary", "sentences"]] * 4
    assert [one["title"] for one in summaries] == [one["title"] for one in read]
    assert read[0]["events"][1] == {"date": "1964", "text": "A car deck was added.", "row": 2}
    for one in summaries:
        assert one["summary"] == " ".join(sentence["text"] for sentence in one["sentences"])
        cited = {i for sentence in one["sentences"] for i in sentence["events"]}
        assert cited and cited <= {0, 1, 2}


def test_csv_gives_each_group_its_rows_and_no_formula(mts, tmp_path):
    (tmp_path / "in.csv").write_text("team,date,text\n=SUM(1),,@SUM(1) rose.\nb,1991,It opened.\n")
    mts(
        "summarize",
        tmp_path / "in.csv",
        "--fast",
        "--group-by",
        "team",
        "--format",
        "csv",
        "--output",
        tmp_path / "out.csv",
    )
    rows = list(csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert rows == [
        ["id", "title", "summary", "rows"],
        ["'=SUM(1)", "'=SUM(1)", "'@SUM(1) rose.", "2"],
        ["b", "b", "b: In 1991, it opened.", "3"],
    ]


def test_timeline_format_gives_dated_entries_that_headlines_shorten(mts):
    whole, short = (
        mts("summarize", LIGHTHOUSE, "--format", "timeline", "--fast", "--sentences", 10, *more).out
        for more in ([], ["--headlines"])
    )
    assert "\n1902  A fog signal was added.\n" in whole
    assert [line.split()[0] for line in short.splitlines()] == [line.split()[0] for line in whole.splitlines()]
    assert len(short) < len(whole)


def test_headlines_stay_aligned_with_their_lines(mts):
    assert [bool(line) for line in mts("headline", EXAMPLES / "sentences.txt").out.splitlines()] == [True, False, True]


def test_evaluate_puts_the_model_beside_its_baselines(mts):
    report = json.loads(mts("evaluate", EXAMPLES / "summaries.jsonl", "--fast", "--format", "json").out)
    assert list(report["systems"]) == ["model", "Lead-3", "TextRank"] and report["signature"].startswith(
        "n:4|decoding:grounded"
    )
    score = report["systems"]["Lead-3"]["rouge1"]
    assert 0 < score["low"] < score["value"] < score["high"] < 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["summarize", "absent.csv"], "absent.csv: No such file"),
        (["summarize", LIGHTHOUSE, "--model", "absent"], "there is no model 'absent'"),
        (["summarize", LIGHTHOUSE, "--model", "mts-cpu"], "cannot load the model mts-cpu"),
        (["summarize", LIGHTHOUSE, "--model", "abs-en"], "needs MTS"),
        (["summarize", LIGHTHOUSE, "--free", "--words", "9"], "--free cannot"),
        (["summarize", LIGHTHOUSE, "--output", LIGHTHOUSE], "is the input"),
        (["events", LIGHTHOUSE, "--text-column", "story"], "there is no column 'story'"),
        (["evaluate", LIGHTHOUSE], "no reference summary"),
        (["train", LIGHTHOUSE, "--output", "unused"], "no record has a summary"),
        (["train", LIGHTHOUSE, "--output", EXAMPLES], "is not empty"),
    ],
)
def test_bad_input_exits_with_2_and_one_message(mts, arguments, message):
    code, out, err = mts(*arguments)
    assert (code, out) == (2, "") and message in err.splitlines()[-1]


def test_bad_input_leaves_an_earlier_output_file_alone(mts, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"events": ["A."]}\n{"events": []}')
    (tmp_path / "out.txt").write_text("earlier")
    assert mts("events", tmp_path / "in.jsonl", "--output", tmp_path / "out.txt").code == 2
    assert (tmp_path / "out.txt").read_text() == "earlier"


def test_events_does_not_import_torch():
    program = "import sys; from modeling_mts.cli import main; main(sys.argv[1:]); print('torch' in sys.modules)"
    assert run_python("-c", program, "events", LIGHTHOUSE).endswith("first summer.\nFalse\n")


def test_a_quoted_sentence_counts_as_copied_where_its_date_stands_apart(mts):
    scores = json.loads(mts("evaluate", EXAMPLES / "summaries.jsonl", "--fast", "--format", "json").out)["systems"]
    assert scores["Lead-3"]["copied"]["value"] == 1
