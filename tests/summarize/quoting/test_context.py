"""A quote is never parted from what gives it its meaning, however much the model likes it."""

import pytest

from ..scripted import quoted


def test_background_does_not_take_its_entrys_date():
    events = [("2020-01-26", "A ferry capsizes off Sund. Bo Lind coached a rowing team.")]
    assert quoted(events, "coached") == [
        "On 26 January 2020, a ferry capsizes off Sund.",
        "Bo Lind coached a rowing team.",
    ]
    assert quoted(events, "coached", sentences=1) == ["On 26 January 2020, a ferry capsizes off Sund."]


def test_further_news_of_the_day_stands_alone_unless_it_points_at_the_first():
    events = [("2020", "A ferry capsizes off Sund. The mayor resigns. Nobody dies on the ferry.")]
    assert quoted(events, "mayor") == ["In 2020, the mayor resigns."]
    assert quoted(events, "Nobody") == ["In 2020, a ferry capsizes off Sund.", "Nobody dies on the ferry."]


@pytest.mark.parametrize(
    ("anchor", "leaning"),
    [
        *(
            ("In 1950, a bank called in its loans.", one)
            for one in (
                "The following year, the yard burned.",
                "The yard burned two years later.",
                "Later that month the yard burned.",
                "The yard burned around this time.",
                "Because of these debts, the yard burned.",
                "In October the yard burned.",
            )
        ),
        *(("1950年，银行收回贷款。", one) for one in ("同年，船厂失火。", "次年，船廠失火。", "三年后，船厂失火。")),
    ],
)
def test_a_sentence_that_points_back_brings_its_neighbour(anchor, leaning):
    assert quoted([f"{anchor} {leaning}"], leaning) == [anchor, leaning]


@pytest.mark.parametrize(
    ("event", "said"),
    [
        ("Two years later, in 1952, the yard burned.", "Two years later, in 1952, the yard burned."),
        (("1952", "Two years later, the yard burned."), "In 1952, the yard burned."),
        (("1952", "A year after that, the yard burned."), "In 1952, the yard burned."),
        (("1952", "两年后，船厂失火。"), "1952年，船厂失火。"),
    ],
)
def test_a_relative_time_with_a_date_of_its_own_stands_alone(event, said):
    assert quoted(["1950", event], said[-3:]) == [said]


def test_a_month_takes_its_entrys_year_though_the_text_has_that_year_further_on():
    assert quoted([("2015", "1月19日，林舟获得2015年总冠军。")], "冠军") == ["2015年1月19日，林舟获得2015年总冠军。"]


def test_a_year_goes_between_a_preposition_and_its_month():
    assert quoted([("2015", "于1月19日获得总冠军。")], "冠军") == ["于2015年1月19日获得总冠军。"]


@pytest.mark.parametrize(("later", "year"), [("船厂失火。", "1950年，"), ("7月，《船厂1949》首演。", "1950年")])
def test_a_later_chinese_sentence_takes_the_year_of_its_entry(later, year):
    assert quoted([f"1950年，银行收回贷款。{later}"], later) == [year + later]


def test_a_chinese_month_without_a_year_brings_the_event_that_has_one():
    events = ["1950年，银行收回贷款。", "10月5日，船厂失火。"]
    assert quoted(events, "失火") == events


def test_she_after_another_woman_brings_that_woman():
    events = [
        ("1990", "Ada Lind founded the yard."),
        ("1995", "Eva Berg joined as a welder."),
        ("1999", "She was jailed."),
    ]
    assert quoted(events, "founded", "jailed", title="Ada Lind")[1:] == [
        "In 1995, Eva Berg joined as a welder.",
        "In 1999, she was jailed.",
    ]


@pytest.mark.parametrize(
    ("texts", "liked"),
    [
        (["The patient recovered and went home.", "A nurse phoned.", "The fever returned."], "recovered"),
        (["Search is back to normal.", "A ticket is filed.", "Errors climb again."], "normal"),
        (
            ["A note claims that records were copied.", "A tape is found.", "Police see no sign that any were copied."],
            "note",
        ),
        (["患者康复出院。", "护士来电。", "病情再次恶化。"], "康复"),
        (["有帖子称老板蒋茂已携款出境。", "商场张贴通知。", "警方辟谣：蒋茂仍在本市。"], "帖子"),
    ],
)
def test_what_did_not_last_brings_what_ended_it(texts, liked):
    assert quoted(texts, liked) == [texts[0], texts[2]]


@pytest.mark.parametrize(
    "texts",
    [
        ["Ada Lind won a bronze.", "She set a record.", "This earned a place."],
        ["林舟赢得铜牌。", "她打破纪录。", "这使得她入选。"],
    ],
)
def test_this_brings_what_was_said_last(texts):
    assert quoted(texts, texts[2])[-2:] == texts[1:]


def test_the_deal_is_introduced_once_the_plan_is_told():
    events = ["Norvik offers a deal on two ferries.", "The pier is painted.", "Sund signs the deal."]
    assert quoted(events, "signs") == [events[0], events[2]]


def test_a_chinese_chronicle_names_its_subject_once():
    events = [("1952", "成立于青屿码头。"), ("2019-06", "在深圳证券交易所上市。")]
    assert quoted(events, "成立", "上市", title="青屿茶业大事记") == [
        "1952年，青屿茶业成立于青屿码头。",
        "2019年，在深圳证券交易所上市。",
    ]


@pytest.mark.parametrize(
    ("dates", "said"),
    [
        (["1990-03-14", "2001-11-02", "2011-12"], ["In 1990", "In 2001", "In 2011"]),
        (["2001-03-14", "2001-11-02", "2003-01-05"], ["In March 2001", "In November", "In January 2003"]),
        (["2001-03-14", "2001-03-14", "2001-04-05"], ["On 14 March 2001", "That day", "On 5 April"]),
        (
            ["2005-01-09T08:00", "2005-01-09T09:30", "2005-01-10T10:00"],
            ["On 9 January 2005 at 08:00", "At 09:30", "On 10 January"],
        ),
    ],
)
def test_a_date_is_as_exact_as_the_story_needs(dates, said):
    events = list(zip(dates, ["A mill opened.", "A fire began.", "A shop shut."], strict=True))
    assert [text.partition(",")[0] for text in quoted(events, "mill", "fire", "shop")] == said


def test_a_quote_stays_whole_while_there_is_room():
    text = "In 1990, the yard opened a new dock, which took four years to build."
    assert quoted([text], "dock") == [text] and quoted([text], "dock", words=9) == [
        "In 1990, the yard opened a new dock."
    ]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("1921年，渡轮开航；1968年，码头因台风关闭，但次年重开。", ["1921年，渡轮开航。"]),
        ("1921年，法院判定渡轮违法；1923年改判无罪。", ["1921年，法院判定渡轮违法；1923年改判无罪。"]),
        ("碑文写着“渡轮开航；1968年停航”。", ["碑文写着“渡轮开航；1968年停航”。"]),
    ],
)
def test_a_chronicle_is_parted_at_its_semicolons(text, told):
    assert quoted([text], "渡轮") == told


def test_a_name_in_its_own_event_says_which_prize_is_meant():
    events = ["The Orla Prize honours builders. The jury meets in Sund. Lind won the prize in 2012."]
    assert quoted(events, "Lind won") == ["The Orla Prize honours builders.", "Lind won the prize in 2012."]
