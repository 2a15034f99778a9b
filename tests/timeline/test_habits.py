"""The habits of people who keep timelines, each in a small invented file."""

import json

import pytest

from .reading import read

OUTAGE = "# Kiln outage, 2021-03-05\n\n## Timeline\n\n"  # a Friday
SLIDE = {"year": 2015, "month": 1, "day": 2, "hour": 3, "minute": 4, "second": 5}
CASES = {
    "commit-of-digits.md": (
        "## 1.1.0 (2021-03-05)\n\n- [4012345678] - oil the hinge\n- 404: new page\n",
        [("2021-03-05", "1.1.0: [4012345678] - oil the hinge"), ("2021-03-05", "1.1.0: 404: new page")],
    ),
    "years-under-a-day.md": (
        "# Mill\n\n## As told on 2021-03-05\n\n- 1998: It opened.\n",
        [("1998", "It opened."), ("2021-03-05", "As told on 2021-03-05")],
    ),
    "changes-like-dates.md": (
        "## 1.1.0 (2021-03-05)\n\n- May: renamed\n\n## 1.0.0 (2020-01-09)\n\n- 3/4 Inch pipes\n",
        [("2020-01-09", "1.0.0: 3/4 Inch pipes"), ("2021-03-05", "1.1.0: May: renamed")],
    ),
    "bylines.md": (
        "# Changes\n\n# kiln 2.3\nTue, 9 Mar 2021\n\n- Hotter\n\n## kiln 2.2\nAda\nMon, 6 Jan 2020\n\n- Wider\n\n"
        "## kiln 2.1\nBo\nFri, 4 Jan 2019\n\n- Taller\n",
        [
            ("2019-01-04", "kiln 2.1: Taller"),
            ("2020-01-06", "kiln 2.2: Wider"),
            ("2021-03-09", "kiln 2.3: Hotter"),
        ],
    ),
    "signatures.md": (
        "## kiln 2.2\n\n- Wider\n\nAda,\nJanuary 6, 2020\n\n## kiln 2.1\n\n- Taller\n\nBo,\nJanuary 4, 2019\n",
        [
            ("2019-01-04", "kiln 2.1: Taller"),
            ("2020-01-06", "kiln 2.2: Wider"),
        ],
    ),
    "lead-in.md": ("## 2021-03-05\n\nRepairs:\n\n- the door\n", [("2021-03-05", "Repairs: the door")]),
    "weekdays.md": (
        OUTAGE + "- Friday 17:00 - Lit\n- Monday 09:00 - Cracked\n- Tuesday 08:00 - Mended\n",
        [("2021-03-05T17:00", "Lit"), ("2021-03-08T09:00", "Cracked"), ("2021-03-09T08:00", "Mended")],
    ),
    "weekday-headings.md": (
        OUTAGE + "### Friday\n- 15:00 Lit\n### Saturday\n- 12:00 Cracked\n### Monday\n- 09:00 Mended\n",
        [("2021-03-05T15:00", "Lit"), ("2021-03-06T12:00", "Cracked"), ("2021-03-08T09:00", "Mended")],
    ),
    "numbered-days.md": (
        OUTAGE + "### Day 1\n- 23:00 Lit\n- 01:00 Hot\n### Day 2\n- 12:00 Cracked\n### Day 4\n- 09:00 Mended\n",
        [
            ("2021-03-05T23:00", "Lit"),
            ("2021-03-06T01:00", "Hot"),
            ("2021-03-06T12:00", "Cracked"),
            ("2021-03-08T09:00", "Mended"),
        ],
    ),
    "numbered-from-a-date.md": (
        "# 窑\n\n## 第5天（2021-03-05）\n- 09:00 点火\n## 第七天\n- 10:00 开窑\n",
        [("2021-03-05T09:00", "点火"), ("2021-03-07T10:00", "开窑")],
    ),
    "numbered-with-no-date.md": (
        "# Kiln\n\n## Day 1\n- Lit\n## Day 2\n- Cracked\n",
        [(None, "Day 1: Lit"), (None, "Day 2: Cracked")],
    ),
    "next-day.md": (
        OUTAGE + "- 09:00 Lit\n- 10:00 (next day) Cracked\n- 11:00 (+1) Mended\n",
        [("2021-03-05T09:00", "Lit"), ("2021-03-06T10:00", "Cracked"), ("2021-03-06T11:00", "Mended")],
    ),
    "end-of-the-year.md": (
        "# 窑\n\n## 2020年3月\n\n- 5日，点火。\n- 年底，扩建。\n",
        [("2020-03-05", "点火。"), ("2020", "年底，扩建。")],
    ),
    "tasks-in-turn.mmd": (
        "gantt\n dateFormat YY-MM-DD\n Dig :a, 21-03-01, 3d\n Dry :b, 21-03-02, 1w\n Lay :after a b, 1d\n Fire :2d\n",
        [("2021-03-01", "Dig"), ("2021-03-02", "Dry"), ("2021-03-09", "Lay"), ("2021-03-10", "Fire")],
    ),
    "tasks-with-days-off.mmd": (
        "gantt\n excludes weekends\n Dig :a, 2021-03-05, 3d\n Lay :after a, 1d\n",
        [("2021-03-05", "Dig"), (None, "after a: Lay")],
    ),
    "odd-box.html": (
        '<ol class="breadcrumb"><li>Home</li></ol><div><h3>Built</h3><p>2001</p></div>'
        "<div><h3>Fire</h3><p>Some time on</p></div><div><h3>Sold</h3><p>2005</p></div>",
        [("2001", "Built"), (None, "Fire. Some time on"), ("2005", "Sold")],
    ),
    "time-before-day.md": (
        OUTAGE + "- 09:00 Sat 6 - Lit\n- 11:00 March 9: Cracked\n- 12:00 May 5 crates arrive\n",
        [("2021-03-06T09:00", "Lit"), ("2021-03-09T11:00", "Cracked"), ("2021-03-09T12:00", "May 5 crates arrive")],
    ),
    "long-section-name.md": (
        "# Kiln\n\n## Timeline (all times by the yard clock, 2021-03-05)\n\n- 09:00 Lit\n\n"
        "## Repairs (2021-03-08)\n\n- New door\n",
        [("2021-03-05T09:00", "Lit")],
    ),
    "links-first.md": (
        OUTAGE + "- [graphs](https://example.org/g)\n\n### 09:00\n\nLit.\n",
        [("2021-03-05T09:00", "Lit.")],
    ),
    "history.md": (
        "# 窑厂\n\n## 发展历程\n\n- 2019年3月：建成**k2（新窑）**一座\n\n## 理念\n\n- 诚信\n",
        [("2019-03", "建成k2（新窑）一座")],
    ),
    "attributes.html": (
        '<ul><li data-date="2005"><h3>Built</h3><p>Of brick.</p></li>'
        '<li data-year="2009"><h3>Sold</h3></li><li data-date="1/1/2012"><p>2012</p><p>Shut</p></li></ul>',
        [("2005", "Built. Of brick."), ("2009", "Sold"), ("2012", "Shut")],
    ),
    "on-a-day.html": (
        "<div><h5>Built</h5><span>On 6th Jan, 2008</span><p>Of brick.</p></div>"
        "<div><h5>Sold</h5><span>On 2nd May, 2010</span><p>To Ada.</p></div>",
        [("2008-01-06", "Built. Of brick."), ("2010-05-02", "Sold. To Ada.")],
    ),
    "media.csv": (
        "date,text\n2021-03-05,<p>Lit.</p><video controls><source src=a.mp4></video><audio src=a.mp3></audio>\n",
        [("2021-03-05", "Lit.")],
    ),
    "address.mw": ("1790: Survey (https://example.org/Survey_(1790))\n", [("1790", "Survey (example.org)")]),
    "year-in-title.mmd": ("timeline\n  title Plans for 2024\n  March : Build\n", [("2024-03", "Build")]),
    "milliseconds.json": (
        json.dumps(
            {"events": [{"start_date": {**SLIDE, "millisecond": n}, "text": {"text": f"At {n}"}} for n in (90, 100, 8)]}
        ),
        [("2015-01-02T03:04:05", f"At {n}") for n in (8, 90, 100)],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_each_event_has_its_own_date_and_words(name):
    content, pairs = CASES[name]
    assert read(name, content).pairs == pairs


def test_the_present_is_not_the_year_above_it():
    result = read("a.txt", "2010\nIt opened.\n\n2012\nIt grew.\n\nPresent\nIt thrives.\n")
    assert [pair for pair in result.pairs if pair[0]] == [("2010", "It opened."), ("2012", "It grew.")]
    assert "row 8" in result.said


def test_today_in_a_diary_is_the_day_above_it():
    result = read("a.txt", "2021-03-05\nToday:\nFire the kiln.\n\n2021-03-08\nToday:\nUnload it.\n")
    assert ("2021-03-05", "Fire the kiln.") in result.pairs


def test_the_first_of_a_numbered_series_is_no_title():
    assert read("a.md", "## Kiln 12\n\n- 2021-03-05: Lit\n\n## Kiln 11\n\n- 2020-03-05: Built\n").title is None


def test_inner_records_give_their_text_and_the_rest_is_counted():
    points = "  - {tag: sure, text: It cracked}\n  - {tag: rumour, text: It was sold}\n"
    result = read("a.yml", f"- date: 2021-03-05\n  headline: Bad day\n  points:\n{points}")
    assert result.pairs == [("2021-03-05", "Bad day. It cracked. It was sold")]
    assert "inner record" in result.said
