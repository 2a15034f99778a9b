import bz2
import csv
import gzip
import io
import json
import lzma
from contextlib import suppress
from datetime import date, datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling_mts import InputError, read_timelines
from modeling_mts.timeline.options import ReadOptions
from modeling_mts.timeline.reader import read_text

A, B = "Bjørn & Co. opened, with 3 staff.", 'The "Halcyon" sank; nobody died.'
EXPECTED = [("1990-03-14", A), ("2001-11-02", B)]
QUOTED = '"' + B.replace('"', '""') + '"'
RULE = "-" * 32
FILES = {
    "plain.csv": f'date,text\n1990-03-14,"{A}"\n2001-11-02,{QUOTED}\n',
    "excel.csv": f"\ufeffsep=;\r\nOur story;\r\n;\r\n WHEN ;Event\r\n14.03.1990;{A}\r\n;\r\n02.11.2001;{QUOTED}\r\n",
    "headless.csv": f"14 March 1990;{A}\r2 Nov 2001;{QUOTED}\r",
    "foreign.csv": f"Tag;Ereignis\n14.3.1990;{A}\n2.11.2001;{QUOTED}",
    "parts.csv": f'Year,Month,Day,What\n1990,3,14,"{A}"\n2001,Nov,2,{QUOTED}',
    "newest.tsv": f"Description\tDate\n{B}\t11/2/2001\n{A}\t3/14/1990\n",
    "table.md": f"# Story\n\n| Date | Event |\n|---|---|\n| 1990-03-14 | {A} |\n| 2001-11-02 | {B} |\n",
    "list.md": f"# Story\n\n1. **14 March 1990** — {A[:11]}\n   {A[12:]}\n2. *Nov 2, 2001*: {B}\n",
    "typed.txt": f"Our story\n\nmarch 14th 1990: {A}\n\n2001/11/02\t{B}",
    "colour.log": f"\x1b[31m1990-03-14 {A}\x1b[0m\n[2001-11-02] {B}\n",
    "tilse.txt": f"2001-11-02\n{B}\n{RULE}\n1990-03-14\n{A[:11]}\n{A[12:]}\n",
    "records.json": json.dumps([{"Date": day, "Text": text} for day, text in EXPECTED], indent=1),
    "fenced.txt": f"```json\n{json.dumps(dict(EXPECTED))}\n```",
    "wrapped.json": json.dumps({"timeline": [{"date": day, "text": text} for day, text in EXPECTED]}, indent=1),
    "rows.jsonl": "\n".join(json.dumps({"timestamp": day, "message": text}) for day, text in EXPECTED),
    "tls.jsonl": json.dumps([[f"{day}T00:00:00", [text]] for day, text in EXPECTED]),
}


def read(tmp_path, name, content, **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_timelines(tmp_path / name, **options))


def pairs(timelines):
    return [(event.date, event.text) for timeline in timelines for event in timeline.events]


@pytest.mark.parametrize("name", FILES)
def test_every_layout_gives_the_same_events(name, tmp_path):
    assert pairs(read(tmp_path, name, FILES[name])) == EXPECTED


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_compression_and_standard_input_change_nothing(module, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(module.compress(FILES["excel.csv"].encode()))))
    assert pairs(read_timelines("-")) == EXPECTED


def test_a_workbook_gives_its_dates_years_and_row_numbers(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("History")
    for row in [[], ["Date", "Event"], [date(1990, 3, 14), A], [1995, "Grew."], [datetime(2001, 11, 2, 9, 5), B]]:
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    (timeline,) = read_timelines(tmp_path / "book.xlsx", sheet="History")
    assert [(event.date, event.row) for event in timeline.events] == [
        ("1990-03-14", 3),
        ("1995", 4),
        ("2001-11-02T09:05", 5),
    ]
    with pytest.raises(InputError, match="the sheets are Sheet, History"):
        list(read_timelines(tmp_path / "book.xlsx", sheet="Nope"))


def test_one_table_holds_many_timelines_and_their_summaries(tmp_path):
    table = "ship,at,log,gist\nAda,03/04/2020,Sailed.,It sailed.\nBo,25/04/2020,Sank.,It sank.\n,26/04/2020,Raised.,\n"
    ada, bo = read(
        tmp_path, "t.csv", table, group_by="Ship", date_column="at", text_column="log", summary_column="gist"
    )
    assert (ada.id, ada.summary, pairs([ada])) == ("Ada", "It sailed.", [("2020-04-03", "Sailed.")])
    assert (bo.summary, [event.row for event in bo.events]) == ("It sank.", [3, 4])


def test_an_unread_column_and_an_empty_row_are_reported(tmp_path):
    with pytest.warns(UserWarning, match=r"passed over the column id; rows with no text \(row 3\)"):
        read(tmp_path, "t.csv", "date,id,text\n1990,A1,Opened.\n1991,A2,\n")


def test_prose_is_cut_into_dated_events(tmp_path):
    prose = "Dr. Ada Lind founded the yard in 1901. It was\nsmall at first. In May 1920 it burned down, and\nshe left."
    (timeline,) = read(tmp_path, "p.txt", prose)
    assert [(event.date, event.row) for event in timeline.events] == [("1901", 1), ("1920-05", 2)]
    assert timeline.events[0].text == "Dr. Ada Lind founded the yard in 1901. It was small at first."
    assert [day for day, _ in pairs(read(tmp_path, "z.txt", "1901年，船厂成立。起初很小。1920年5月，船厂失火。"))] == [
        "1901",
        "1920-05",
    ]


def test_the_papers_corpus_loads(tmp_path):
    (timeline,) = read(
        tmp_path, "c.json", json.dumps({"document": ["1990 年 出道", "随后 获奖"], "summ": ["歌手 。", "获奖 。"]})
    )
    assert (pairs([timeline]), timeline.summary) == ([("1990", "1990 年 出道"), (None, "随后 获奖")], "歌手 。 获奖 。")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("e.txt", " \n", "e.txt: it is empty"),
        ("e.jsonl", '{"events": ["A."]}\n{"events": []}', "row 2: the timeline has no events"),
        ("e.jsonl", '{"events": ["A."]}\n{"events": [', "row 2: not valid JSON"),
        ("e.json", "// note\n[]", "row 1: not valid JSON"),
        ("e.csv", 'date,text\n1990,"open\n1991,shut\n', "row 2: a quotation mark"),
        ("e.csv", "date,text\n1990,opened, at last\n", "row 2: more cells"),
        ("e.csv", "date,text\n1990,Côte".encode("cp1252"), "--encoding"),
        ("e.xlsx", b"PK\x03\x04junk", "workbook"),
        ("e.gz", gzip.compress(b"1990: Opened.")[:-9], "e.gz: Compressed file ended"),
        ("e.txt", "1990: Opened.\n" * 10_001, "10,000 events"),
        ("e.txt", "1990: " + "x" * 20_001, "20,000 characters"),
        ("e.json", "[" * 100_000, "nested more than 100 deep"),
    ],
    ids=range(12),
)
def test_bad_input_names_its_cause(name, content, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, content)


def test_an_encoding_can_be_named(tmp_path):
    assert pairs(read(tmp_path, "t.tsv", FILES["newest.tsv"].encode("utf-16"), encoding="utf-16")) == EXPECTED


TEXTS = st.lists(
    st.sampled_from(["Oak", "a,b", "c;d", '"q"', "it's", "é", "中文", "|", "=1", "x\ny"]), min_size=1, max_size=5
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    rows=st.lists(
        st.tuples(st.dates(date(1500, 1, 1), date(2099, 1, 1)), TEXTS.map(" ".join)),
        min_size=1,
        max_size=5,
        unique_by=lambda row: row[0],
    ),
    delimiter=st.sampled_from(",;\t"),
    spelling=st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%Y/%m/%d", "%d.%m.%Y", "%m/%d/%Y", "%Y年%m月%d日"]),
    case=st.sampled_from([str.lower, str.upper]),
    above=st.sampled_from([[], [["History", ""], ["", ""]], [["Date of export", "unknown"], []]]),
)
def test_a_table_is_read_rightly_or_refused_as_ambiguous(rows, delimiter, spelling, case, above):
    table = io.StringIO()
    body = [[case(day.strftime(spelling)), text] for day, text in rows]
    csv.writer(table, delimiter=delimiter).writerows([*above, [case("date"), case("event")], *body, []])
    try:
        found = pairs(read_text(table.getvalue().splitlines(), ReadOptions(), [".csv"]))
    except InputError as error:
        assert "--day-first" in str(error) and all(day.day <= 12 for day, _ in rows)
    else:
        assert found == [(day.isoformat(), " ".join(text.split())) for day, text in sorted(rows)]


PIECES = [
    *'\n\n,;\t"[]{}:|-# ',
    "date",
    "text",
    '"events"',
    "1990",
    "0000",
    "2020-13-01",
    "1/2/2003",
    "25:61",
    "May",
    "年",
    "十",
    "月",
    "null",
    "A.",
]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("suffix", [".csv", ".txt"])
def test_any_text_gives_events_or_a_message(suffix):
    accepted = []

    @settings(derandomize=True, max_examples=300, deadline=None)
    @given(text=st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
    def check(text):
        with suppress(InputError):
            timelines = list(read_text(text.split("\n"), ReadOptions(), [suffix]))
            assert timelines and all(timeline.events for timeline in timelines)
            accepted.append(text)

    check()
    assert accepted
