import bz2
import csv
import gzip
import io
import json
import lzma
import subprocess
import sys
import textwrap
import zipfile
from datetime import date
from itertools import repeat

import pytest

from modeling_mts.errors import InputError
from modeling_mts.news.article import Article
from modeling_mts.news.reading import (
    MAX_ARTICLES,
    ArticleOptions,
    articles_from_bytes,
    as_articles,
    collecting,
    read_articles,
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

PAIRS = [("2021-03-04", "The dam broke.\nPeople fled, and “all” lived."), (None, "It rained.")]
RECORDS = [{"date": day, "text": text} for day, text in PAIRS]
JSON_LINES = "\n".join(map(json.dumps, RECORDS))
CSV = 'date,text\n2021-03-04,"The dam broke.\nPeople fled, and “all” lived."\n,It rained.\n'
STORY = (
    "The dam above Vestvik broke on Tuesday after three weeks of rain, and the water reached Saint Orla's hall within "
    "an hour. Mayor Ada Lund said that nobody was hurt. Engineers from Oslo will inspect what is left on 9 March 2021."
)
CHINESE = "受连续三周降雨影响，青石水库大坝于周二决口，洪水一小时内到达县城。县长表示没有人员伤亡。" * 2


def read(text, name, **options):
    return articles_from_bytes(text.encode(), name, ArticleOptions(**options))


def pairs(articles):
    return [(one.date, one.text) for one in articles]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        JSON_LINES,
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        json.dumps(PAIRS),
        json.dumps({"status": "ok", "articles": RECORDS}),
        CSV,
        CSV + ",\n,\n",
        f"```csv\n{CSV}```\n",
        CSV.replace("date,text", "发布时间,正文"),
        "\ufeffFlood news\r\n\r\n" + CSV.replace("date,text", "Published At,Body").replace("\n", "\r\n"),
        CSV.replace("date,", "date\t").replace("04,", "04\t").replace("\n,", "\n\t"),
    ],
)
def test_a_table_is_known_by_its_content(text, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert pairs(read_articles("-")) == PAIRS


@pytest.mark.parametrize("pack", [gzip.compress, lzma.compress, bz2.compress, lambda data: zipped({"a.csv": data})])
def test_packed_files_are_read(pack, tmp_path):
    (tmp_path / "news").write_bytes(pack(CSV.encode()))
    assert pairs(read_articles(tmp_path / "news")) == PAIRS


def test_a_readme_does_not_hide_the_table_beside_it():
    with pytest.warns(UserWarning, match="README"):
        assert pairs(articles_from_bytes(zipped({"README.md": "News", "a.csv": CSV}), "a.zip")) == PAIRS


def test_columns_are_found_or_named():
    assert read("headline,link,content,time\nFlood,http://a.example/1,It broke.,2021-03-04\n", "a.csv") == [
        Article("2021-03-04", "It broke.", "row 2", "Flood", "http://a.example/1")
    ]
    table = "seen;words\n2021-03-04;It broke.\n"
    assert pairs(read(table, "a.csv", date_column="seen", text_column="words")) == [("2021-03-04", "It broke.")]
    with pytest.warns(UserWarning, match=r"--date-column \(seen\)"):
        assert pairs(read(table, "a.csv", text_column="words")) == [(None, "It broke.")]
    assert pairs(read(CSV.removeprefix("date,text\n"), "a.csv")) == PAIRS


def test_a_cell_may_be_long():
    usual = csv.field_size_limit()
    assert len(read(f"date,text\n2021-03-04,{'word ' * 40_000}\n", "a.csv")[0].text) == 199_999
    assert csv.field_size_limit() == usual


@pytest.mark.parametrize(
    "written",
    [
        "2021-03-04T23:30:00-08:00",
        "2021-03-04T00:30:00.123+09:00",
        "Thu, 04 Mar 2021 23:30:00 -0500",
        "Thu, 04 Mar 21 23:30:00 GMT",
        "March 4, 2021 at 9:30 p.m. ET",
        "2021年3月4日 09:30",
        "20210304",
        1614848400,
        1614848400000,
        date(2021, 3, 4),
    ],
)
def test_a_date_becomes_the_day_as_written(written):
    assert as_articles([(written, "It broke.")])[0].date == "2021-03-04"


def test_other_dates_or_the_option_settle_the_order():
    rows = [("03/04/2021", "It broke."), ("25/04/21", "It is mended."), (983700000, "It opened."), ("N/A", "Rain.")]
    assert [one.date for one in as_articles(rows)] == ["2021-04-03", "2021-04-25", "2001-03-04", None]
    assert as_articles(rows[:1], ArticleOptions(day_first=False))[0].date == "2021-03-04"


def test_a_date_with_no_day_is_none():
    with pytest.warns(UserWarning, match=r"undated \(row 1\)"):
        assert as_articles([("March 2021", "It broke.")])[0].date is None


def test_rows_with_no_text_keep_their_numbers():
    with pytest.warns(UserWarning, match=r"no text.*\(row 1, row 3\)") as caught:
        articles = read('{"date": "2021-03-04"}\n\n{"text": null}\n{"text": "It broke."}', "a.jsonl")
    assert [one.text for one in articles] == ["", "", "It broke."] and len(caught) == 1


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.jsonl", JSON_LINES + '\n{"text": ', "row 3: not valid JSON"),
        ("a.jsonl", JSON_LINES + "\n7", "row 3: an article is a record"),
        ("a.json", '\n[\n\n{"text": "a"},\n{]', "row 5: not valid JSON"),
        ("a.json", "[]", "there are no articles"),
        ("a.jsonl", "", "there are no articles"),
        ("a.csv", "", "there are no articles"),
        ("a.csv", "date,text\n03/04/2021,It broke.", "row 2: .*--day-first or --month-first"),
        ("a.csv", "date,text\n2021-02-30,It broke.", "row 2: '2021-02-30' is not a real date"),
        ("a.csv", "date,text\nsoon,It broke.", "row 2: cannot read 'soon' as a date"),
        ("a.csv", "date,text\n2021-03-04,It broke, badly.", "row 2: more cells"),
        ("a.csv", 'date,text\n2021-03-04,"It broke.\n2021-03-05,Rain.', "row 2: a quotation mark"),
        ("a.csv", "date,words\n2021-03-04,It broke.", ".*--text-column; the columns are date, words"),
        ("a.zip", "PK\x03\x04 cut short", "cannot read it as a zip file"),
    ],
)
def test_bad_input_is_named(name, text, message):
    with pytest.raises(InputError, match=f"^{name}: {message}"):
        read(text, name)


def test_an_encoding_is_named_and_never_guessed():
    data = "日期,内容\n2021年3月4日,大坝决口。".encode("gb18030")
    with pytest.raises(InputError, match=r"a\.csv: row 1: .*--encoding"):
        articles_from_bytes(data, "a.csv")
    assert pairs(articles_from_bytes(data, "a.csv", ArticleOptions("gb18030"))) == [("2021-03-04", "大坝决口。")]


def test_limits_stop_the_reading(monkeypatch):
    assert len(as_articles(["It broke."] * MAX_ARTICLES)) == MAX_ARTICLES
    with pytest.raises(InputError, match="more than 10,000 articles"):
        read('{"text": "a"}\n' * (MAX_ARTICLES + 1) + "never reached", "a.jsonl")
    monkeypatch.setattr(collecting, "MAX_CHARACTERS", 100)
    with pytest.raises(InputError, match="more than 100 characters"):
        as_articles(repeat("It broke."))


def test_python_objects_are_read():
    import pandas as pd
    from datasets import Dataset

    frame = pd.DataFrame(RECORDS).astype({"date": "datetime64[ns]"})
    for items in (RECORDS, iter(PAIRS), as_articles(PAIRS), frame, frame.set_index("date"), Dataset.from_list(RECORDS)):
        assert pairs(as_articles(items)) == PAIRS
    assert pairs(as_articles(["It rained."])) == PAIRS[1:]


@pytest.mark.parametrize("text", [["It broke.", "Q&A"], "<p>It\nbroke.</p><p>Q&amp;A</p>", "It <b>broke</b>.\nQ&amp;A"])
def test_a_text_may_be_a_list_or_html(text):
    assert as_articles([{"text": text}])[0].text == "It broke.\nQ&A"


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(("story", "width"), [(STORY, 44), (STORY, 72), (STORY, 100), (CHINESE, 20), (CHINESE, 35)])
def test_wrapped_text_is_unwrapped(name, gap, story, width):
    (article,) = read(gap.join(["Flood", textwrap.fill(story, width), textwrap.fill(story, width)]), name)
    assert (article.title, article.date, article.text) == ("Flood", None, f"{story}\n{story}")


@pytest.mark.parametrize(
    "text",
    [
        STORY.replace(". ", ".\n"),
        CHINESE.replace("。", "。\n").strip(),
        "A long headline about the dam that broke above Vestvik\nIt broke.\nWhat next\nNobody knows.",
        "Dam above Vestvik breaks after weeks of rain\nMayor says nobody was hurt in the flood\nHall stays shut",
    ],
)
def test_other_lines_stay(text):
    assert as_articles([text])[0].text == text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("2020-01-01.md", "---\ndate: 2021-03-04T23:00:00-08:00\n---\nIt broke."),
        ("a.md", "+++\ndate = 2021-03-04\n+++\nIt broke."),
        ("a.md", "# Flood\n\n*4 March 2021*\n\nIt broke."),
        ("2020-01-01.txt", "Flood\nUpdated: 9 March 2021\nPublished: March 4, 2021\n\nIt broke."),
        ("a.txt", "Flood\nBy Ada Lund | Thursday, March 4, 2021\n\nIt broke."),
        ("a.txt", "OSLO, March 4, 2021 (Wire) - It broke."),
        ("a.txt", "大坝决口\n2021年03月04日 09:30 来源：青石日报\n大坝决口了。"),
        ("a.html", '<meta property="article:published_time" content="2021-03-04T09:00Z"><p>It broke.'),
        ("a.html", '<meta name="DC.date" content="2021-03-04"><p>It broke.'),
        ("a.html", '<script type="application/ld+json">[{"datePublished": "2021-03-04"}]</script><p>It broke.'),
        ("a.html", '<article><time datetime="2021-03-04">Today</time><p>It broke.</p></article>'),
        ("2021-03-04.html", '<p>It opened on <time datetime="1950-01-02">a Monday</time>.</p>'),
        ("flood_2021_03_04.txt", "On 2 January 1950 the dam opened."),
        ("20210304-flood.txt", "What happened on 2 January 1950\n\nIt opened."),
        ("2021-03-04.txt", "The dam above Vestvik was opened on\n2 January 1950\nby the king."),
        ("2021/03/04/20219999.txt", "It broke."),
    ],
)
def test_a_document_is_dated(name, text):
    assert articles_from_bytes(zipped({name: text}), "news.zip")[0].date == "2021-03-04"


def test_a_page_loses_its_furniture():
    page = """<html><head><title>Flood | Post</title><link rel="canonical" href="http://a.example/1"></head>
    <body class="sidebar-left"><header>The Post <time>2024-01-01</time></header><nav>Home</nav><script>go()</script>
    <h1>Flood</h1><p>The dam above Vestvik
    broke on <a href="/">Tuesday</a>.</p><h2>What next</h2><p>Nobody knows when it will be mended.</p>
    <aside>Read this</aside><div id="footer">Contact</div><footer>© Post</footer></body></html>"""
    text = "The dam above Vestvik broke on Tuesday.\nWhat next\nNobody knows when it will be mended."
    assert read(page, "a.html") == [Article(None, text, "a.html", "Flood", "http://a.example/1")]


def test_a_folder_is_read_in_order_of_name(tmp_path):
    for name in ["b.txt", "a/z.MD", "c.html", ".d.txt", ".git/e.txt", "f.png", "index.csv"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("It broke.")
    with pytest.warns(UserWarning, match=r"other kinds \(f.png, index.csv\)") as caught:
        articles = read_articles(tmp_path)
    assert articles == [Article(None, "It broke.", name) for name in ["a/z.MD", "b.txt", "c.html"]] and len(caught) == 1


def test_a_folder_names_its_bad_file(tmp_path):
    with pytest.raises(InputError, match="holds no text"):
        as_articles(tmp_path)
    (tmp_path / "a.txt").write_text("03/04/2021\nIt broke.")
    with pytest.raises(InputError, match=r": a\.txt: .*--day-first"):
        as_articles(str(tmp_path))


def test_reading_needs_no_torch():
    code = "import sys, modeling_mts.news.reading; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
