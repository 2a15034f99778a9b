"""`mts timeline`, its formats and its pipeline."""

import csv
import io
import json
import sys

import lxml.html
import pytest
from markdown_it import MarkdownIt

from modeling_mts import InputError, pipeline
from modeling_mts.news.article import Article, Entry, NewsTimeline, Source
from modeling_mts.report import news

from ..conftest import EXAMPLES, run_python

ARTICLES = EXAMPLES / "articles.jsonl"
CHINESE = [
    {"date": "2024-03-05", "text": "渡轮青禾号昨天在浓雾中撞上云溪大桥，造成十四人受伤。"},
    {"date": "2024-11-03", "text": "被渡轮撞坏的云溪大桥昨天恢复通车。"},
]
MARKUP = "=1+1 <img src=x onerror=alert(1)> *a* [b](http://c.example) & <b>d</b>"
MARKED_UP = NewsTimeline(
    MARKUP,
    [Entry("2024-03", MARKUP, [Source(i, MARKUP) for i in range(3)])],
    [
        Article("2024-03-05", "", "row 1", MARKUP, 'https://a.example/x_(1)"><b>'),
        Article(None, "", "row 2", None, "javascript:alert(1)"),
        Article(None, "", "notes/<i>.md"),
    ],
)


@pytest.fixture
def timeline(mts):
    def run(*flags, file=ARTICLES):
        result = mts("timeline", file, "--fast", *flags)
        assert (result.code, result.err) == (0, "")
        return result.out

    return run


@pytest.fixture
def chinese(tmp_path):
    (tmp_path / "zh.json").write_text(json.dumps(CHINESE))
    return tmp_path / "zh.json"


def told(printed):
    return [(event["date"], event["text"]) for event in json.loads(printed)["events"]]


def test_json_is_one_line_that_tells_the_story_and_cites_its_articles(timeline):
    (line,) = timeline("--format", "json").splitlines()
    built = json.loads(line)
    assert list(built) == ["title", "events"] and built["title"] is None
    assert list(built["events"][0]) == ["date", "text", "sources"]
    assert built["events"][0]["date"] == "2024-03-04" and {0, 1} <= set(built["events"][0]["sources"])
    for noise in ("leek", "newsletter", "yesterday"):
        assert noise in ARTICLES.read_text("utf-8") and noise not in line


def test_the_steering_flags_reach_the_timeline(timeline):
    dates = [date for date, _ in told(timeline("--since", "2024-04", "--until", "2024-09", "--format", "json"))]
    assert (dates[0], dates[-1]) == ("2024-04-16", "2024-09-12")
    ((_, text),) = told(timeline("--entries", 1, "--focus", "repair", "--format", "json"))
    assert "repair" in text


def test_the_reading_flags_reach_the_reader(timeline, tmp_path):
    file = tmp_path / "a.csv"
    file.write_text("a,b\n03/04/2024,The café on the ferry closed yesterday.\n", "cp1252")
    flags = ["--encoding", "cp1252", "--date-column", "a", "--text-column", "b", "--format", "json"]
    dates = [told(timeline(*flags, order, file=file))[0][0] for order in ("--day-first", "--month-first")]
    assert dates == ["2024-04-02", "2024-03-03"]


@pytest.mark.parametrize("flags", [[], ["--title", "Ships & <piers>"], ["--entries", 1], ["--entry-sentences", 3]])
@pytest.mark.parametrize("form", ["json", "csv", "timelinejs"])
def test_the_output_reads_back_with_no_warning(timeline, mts, tmp_path, form, flags):
    built, file = timeline("--format", "json", *flags), tmp_path / "built"
    timeline("--format", form, "--output", file, *flags)
    read = mts("events", file, "--format", "json")
    assert read.err == "" and told(read.out) == told(built) != []
    assert form == "csv" or json.loads(read.out)["title"] == json.loads(built)["title"]


def test_the_json_can_be_piped_into_summarize(timeline, mts, monkeypatch, chinese):
    for file, word in ((ARTICLES, "ferry"), (chinese, "大桥")):
        piped = io.BytesIO(timeline("--format", "json", file=file).encode())
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped))
        result = mts("summarize", "-", "--fast")
        assert (result.code, result.err) == (0, "") and word in result.out


def test_fast_never_imports_torch():
    run_python(
        "-c",
        "import sys; from modeling_mts.cli import main\n"
        "for form in 'text json csv markdown timelinejs html'.split():\n"
        f"    assert main(['timeline', {str(ARTICLES)!r}, '--fast', '--format', form]) == 0\n"
        "assert 'torch' not in sys.modules",
    )


def test_without_fast_the_judge_is_asked_for_on_the_device(mts, monkeypatch):
    devices = []
    for module in ("judging", "pipeline"):
        monkeypatch.setattr(f"modeling_mts.news.{module}.shipped_judge", devices.append)
    assert mts("timeline", ARTICLES, "--device", "cpu").code == 0
    build = pipeline("timeline-generation", device="cpu")
    built = build(ARTICLES)
    assert built["events"] and built == build(ARTICLES, fast=True) and list(map(str, devices)) == ["cpu", "cpu"]


@pytest.mark.parametrize(
    "text, flags, cause",
    [
        ('{"text": "The ferry ran aground."}', [], "a.jsonl: no sentence could be dated"),
        ('{"text": "The ferry ran aground.", "date": "soon"}', [], "a.jsonl: row 1"),
        (ARTICLES.read_text("utf-8"), ["--since", "2030"], "no event falls in that period"),
        (ARTICLES.read_text("utf-8"), ["--entries", 5000], "from 1 to 1,000"),
    ],
    ids=["undated", "bad date", "empty period", "too many"],
)
def test_bad_input_gets_one_message_and_no_output(mts, tmp_path, text, flags, cause):
    (tmp_path / "a.jsonl").write_text(text, "utf-8")
    result = mts("timeline", tmp_path / "a.jsonl", "--fast", "--output", tmp_path / "out", *flags)
    assert result.code == 2 and cause in result.err and result.err.count("\n") == 1
    assert not (tmp_path / "out").exists()


def test_an_article_with_no_title_is_cited_by_its_place():
    assert news.as_text(MARKED_UP).endswith("[2] Row 2\n[3] notes/<i>.md\n")


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_markup_stays_text_and_only_a_web_address_is_a_link(form):
    printed = getattr(news, f"as_{form}")(MARKED_UP)
    page = lxml.html.fromstring(MarkdownIt().render(printed) if form == "markdown" else printed)
    (link,) = page.xpath("//a")
    assert link.text == MARKUP and link.get("href").startswith("https://a.example/x_")
    assert not page.xpath("//img | //b | //em") and page.text_content().count(MARKUP) >= 3
    assert "notes/<i>.md" in page.text_content() and "javascript:" not in printed


def test_markup_stays_text_in_csv_and_timelinejs():
    _, (date, text, sources) = csv.reader(io.StringIO(news.as_csv(MARKED_UP)))
    assert (date, text) == ("2024-03", f"'{MARKUP}") and sources.startswith("'=") and "javascript" not in sources
    slides = json.loads(news.as_timelinejs(MARKED_UP))
    assert slides["events"][0]["start_date"] == {"year": 2024, "month": 3}
    for slide in (slides["title"], *slides["events"]):
        assert lxml.html.fromstring(slide["text"]["headline"]).text == MARKUP


def test_a_csv_cell_names_the_quoted_article_however_many_there_are():
    articles = [Article(None, "", f"row {i + 1}") for i in range(50)]
    entry = Entry("2024", "It ran.", [Source(i, "It ran.") for i in reversed(range(50))])
    row = news.as_csv(NewsTimeline(None, [entry], articles)).splitlines()[1]
    assert row.startswith("2024,It ran.,Row 50 | ") and row.endswith("Row 31 | and 30 more")


def test_on_the_page_an_entry_opens_its_sentences_with_their_articles(timeline):
    page = lxml.html.fromstring(timeline("--format", "html"))
    entries = page.xpath("//details")
    assert len(entries) == len(told(timeline("--format", "json"))) and not page.xpath("//*[@src]")
    (source,) = entries[0].xpath(".//li[.//a/@href='https://courier.example/101']")
    assert all(part in source.text_content() for part in ("fog on Monday", "Ferry strikes Skarvoy", "2024-03-05"))


def test_the_page_of_chinese_articles_is_in_chinese(timeline, chinese):
    page = lxml.html.fromstring(timeline("--format", "html", file=chinese))
    assert page.get("lang") == "zh-Hans" and page.findtext(".//h1") == "时间线" and "第 1 行" in page.text_content()


def test_the_pipeline_answers_as_the_command_does(timeline):
    printed = json.loads(timeline("--format", "json", "--entries", 3, "--title", "Skarvoy"))
    build = pipeline("timeline-generation", fast=True, entries=5, title="Skarvoy")
    records = list(map(json.loads, ARTICLES.read_text("utf-8").splitlines()))
    assert [build(given, entries=3) for given in (ARTICLES, str(ARTICLES), records)] == [printed] * 3
    assert len(build(records)["events"]) == 5


def test_the_pipeline_refuses_a_model_and_unknown_options():
    with pytest.raises(InputError, match="takes no model"):
        pipeline("timeline-generation", "mts-en")
    with pytest.raises(InputError, match="words: not an option"):
        pipeline("timeline-generation", fast=True)(ARTICLES, words=30)
