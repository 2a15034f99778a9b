from datetime import date

import pytest

from modeling_mts import InputError
from modeling_mts.news.article import Article
from modeling_mts.news.build import TimelineOptions, build_timeline
from modeling_mts.news.reports import reports_of
from modeling_mts.news.when import mentions_in
from modeling_mts.news.wording import undated

THURSDAY = "2021-03-04"
FOOTER = "The Vestvik Post has served the Orla coast for a century."
PILE = [
    Article("2021-03-02", f"The Orla dam burst on Monday, flooding 300 homes in Vestvik.\n{FOOTER}"),
    Article("2021-03-03", f"Some 300 homes were flooded in Vestvik when the Orla dam burst.\n{FOOTER}"),
    Article("2021-03-03", "VESTVIK (Wire) - The Orla dam burst on Monday and flooded homes, officials said."),
    Article("2021-03-05", "A tenor cancelled his recital yesterday because of a sore throat."),
    Article("2021-04-10", f"An inquiry blamed a jammed sluice at the Orla dam yesterday.\n{FOOTER}"),
    Article(None, "Vestvik council voted on 7 June 2021 to rebuild the Orla dam. It has nine members."),
]


@pytest.mark.parametrize(
    ("sentence", "dates"),
    [
        ("The dam burst on Tuesday.", ["2021-03-02"]),
        ("The dam burst on Thursday.", [THURSDAY]),
        ("The dam burst last Thursday.", ["2021-02-25"]),
        ("The inquiry will open on Tuesday.", ["2021-03-09"]),
        ("The dam burst last night, two days ago or last month.", ["2021-03-03", "2021-03-02", "2021-02"]),
        ("The dam burst on Monday, 22 February.", ["2021-02-22"]),
        ("The dam burst on 20 December.", ["2020-12-20"]),
        ("The dam reopens on 20 June.", ["2021-06-20"]),
        ("The dam burst on 2 March last year.", ["2020-03-02"]),
        ("The dam burst on 30 February.", []),
        ("The Sunday Times found that it held 2000 tonnes.", []),
        ("大坝昨天决口。", ["2021-03-03"]),
        ("大坝上周五决口，上个月曾检修。", ["2021-02-26", "2021-02"]),
        ("大坝于去年12月20日决口。", ["2020-12-20"]),
        ("大壩28日決口，3號線停運。", ["2021-02-28"]),
        ("二〇一九年十月一日，大坝建成。", ["2019-10-01"]),
    ],
)
def test_a_sentence_is_dated_from_its_day_of_publication(sentence, dates):
    assert [one.date for one in mentions_in(sentence, date.fromisoformat(THURSDAY))] == dates


@pytest.mark.parametrize(
    ("sentence", "day", "text"),
    [
        ("On Tuesday, the Orla dam burst.", "2021-03-02", "The Orla dam burst."),
        ("The dam burst late on Tuesday, police said.", "2021-03-02", "The dam burst, police said."),
        ("Police said yesterday that the dam had burst.", "2021-03-03", "Police said that the dam had burst."),
        ("The dam burst on 2 March, police said.", "2021-03-02", "The dam burst, police said."),
        ("The mayor quit after the dam burst on 2 March.", "2021-03-02", "The dam burst."),
        ("The mayor said that she quit after the dam burst on 2 March.", "2021-03-02", None),
        ("The leak is shown in a report released on Tuesday.", "2021-03-02", None),
        ("Tuesday was the wettest day in years.", "2021-03-02", None),
        ("Water has fallen since Tuesday's flood.", THURSDAY, None),
        ("The inquiry will open on Tuesday.", THURSDAY, None),
        ("* March 1 - The Orla dam bursts.", "2021-03-01", "The Orla dam bursts."),
        ("Dam gives way The Orla dam has burst.", THURSDAY, "The Orla dam has burst."),
        ("Photograph: Bo K. Lind/AP Orla dam staff fled.", THURSDAY, "Orla dam staff fled."),
        (
            "The dam in better days 2 March 2021 Engineers open the sluices.",
            "2021-03-02",
            "Engineers open the sluices.",
        ),
        ("The mayor took bribes, a clerk said. He denies it.", THURSDAY, None),
        ("新华社青屿3月4日电（记者林舟）昨天，青屿大坝决口。", "2021-03-03", "青屿大坝决口。"),
    ],
)
def test_a_report_reads_rightly_under_its_date(sentence, day, text):
    [report] = reports_of([Article(THURSDAY, sentence)])
    assert (report.date, undated(report)) == (day, text or sentence)


@pytest.mark.parametrize(
    "line",
    [
        "Subscribe today for the latest news.",
        "I think the dam burst on Tuesday.",
        "A crew works on the dam in Vestvik, March 2, 2021.",
        "Share this story",
        "At 18:03 2nd Mar 2021, Lindy wrote: The dam was never safe.",
    ],
)
def test_furniture_is_no_report(line):
    reports = reports_of([Article(THURSDAY, line), Article(THURSDAY, "The Orla dam has burst.")])
    assert list(map(undated, reports)) == ["The Orla dam has burst."]


def test_each_event_is_told_once_on_its_own_day_and_cites_its_articles():
    entries = build_timeline(PILE, TimelineOptions()).entries
    assert [(one.date, one.articles) for one in entries] == [
        ("2021-03-01", [0, 2]),
        ("2021-04-09", [4]),
        ("2021-06-07", [5]),
    ]


@pytest.mark.parametrize(
    ("options", "dates"),
    [
        (TimelineOptions(entries=1), ["2021-03-01"]),
        (TimelineOptions(since="2021-04", until="2021-05"), ["2021-04-09"]),
        (TimelineOptions(focus="the sluices"), ["2021-04-09"]),
    ],
)
def test_options_narrow_the_timeline(options, dates):
    assert [one.date for one in build_timeline(PILE, options).entries] == dates


@pytest.mark.parametrize("when", ["", " yesterday"])
def test_a_reversal_is_no_repeat(when):
    texts = [f"Norvik Lines {deed} its ferry captain Edda Brannock{when}." for deed in ("suspended", "reinstated")]
    articles = [*PILE[3:], Article("2021-05-03", texts[0]), Article("2021-05-20", texts[1])]
    entries = build_timeline(articles, TimelineOptions(focus="Brannock")).entries
    assert [one.articles for one in entries] == [[3], [4]]


def test_an_undated_history_gives_its_years():
    text = "The Orla dam was built in 1921.\nThe dam was raised in May 1960.\nIts turbines were replaced on 3 July."
    dates = [one.date for one in build_timeline([Article(None, text)], TimelineOptions()).entries]
    assert dates == ["1921", "1960-05", "1960-07-03"]


def test_a_day_with_no_year_follows_the_year_before_it_unless_the_pile_knows_better():
    history = Article(THURSDAY, "The dam was built in 1921.\nThe king opened the dam on 2 March.")
    assert reports_of([history])[1].date == "1921-03-02"
    assert reports_of([history, Article("2021-03-03", "The king came to the dam yesterday.")])[1].date == "2021-03-02"


def test_chinese_articles_give_a_chinese_timeline():
    texts = [
        "青屿大坝昨天决口，三百户民房被淹。",
        "青屿大坝2日决口，三百户民房被淹，无人伤亡。",
        "调查组今天认定青屿大坝闸门失修。",
    ]
    articles = [Article(*pair) for pair in zip(["2021-03-03", THURSDAY, "2021-04-10"], texts, strict=True)]
    entries = build_timeline(articles, TimelineOptions()).entries
    assert [(one.date, one.articles) for one in entries] == [("2021-03-02", [0, 1]), ("2021-04-10", [2])]


@pytest.mark.parametrize(
    ("articles", "options", "cause"),
    [
        ([Article(None, "The dam burst on Tuesday.")], {}, "no sentence could be dated"),
        (PILE, {"focus": "zeppelins"}, "no dated sentence has"),
        (PILE, {"since": "2030"}, "no event falls in that period"),
        (PILE, {"entries": 0}, "entries must be"),
    ],
)
def test_what_gives_no_timeline_says_why(articles, options, cause):
    with pytest.raises(InputError, match=cause):
        build_timeline(articles, TimelineOptions(**options))
