"""Files as their programs and authors really write them."""

import re

import pytest

from ..conftest import ROOT
from .reading import read
from .writers import docx, paragraph, word_table

DOCUMENTED = re.findall(
    r"(?m)^\| ([^|]+) \| `([^`|]*It opened[^`|]*)` \|", (ROOT / "docs/inputs.md").read_text("utf-8")
)
POST_MORTEM = """# Checkout outage, 12 May 2023

## Summary
Checkout was down. It last failed on 3 January 2022.

## Timeline
All times UTC.

| Time | What happened |
|---|---|
| 09:02 | [Alert](https://example.org/1) fires ![graph](g.png) |
| 09:40 | <b>Rolled</b> back |

## Action items
- 2023-06-01: Add a canary.
"""
CASES = {
    "release-please.md": (
        "# Changelog\n\n## [2.1.0](https://example.org/a...b) (2023-02-01)\n\n### Features\n\n* add search"
        " ([1a2b3c4](https://example.org/c))\n\n## [2.0.0](https://example.org/d) (2022-11-30)\n\n* drop XML\n",
        [("2022-11-30", "drop XML"), ("2023-02-01", "add search")],
    ),
    "wrapped.md": (
        "## 2019\n\n### March 5\n\nThe yard opened its\nsecond slipway.\n\n### April 9\n\n- 14:30 It flooded.\n",
        [("2019-03-05", "opened its second slipway"), ("2019-04-09T14:30", "It flooded.")],
    ),
    "numbered.txt": (
        "1. March 2020 - The office closed.\n2. June 2021 - It reopened.\n",
        [("2020-03", "The office closed."), ("2021-06", "It reopened.")],
    ),
    "page.html": (
        "<nav><a href=/>Home 2024</a></nav><script>x=1999</script><dl><dt>1921<dd>It <a href=x>opened</a>.<dt>1950"
        "<dd>It shut.</dl>",
        [("1921", "It opened."), ("1950", "It shut.")],
    ),
    "columns.csv": (
        "Exported: 2024-03-01\ndate,headline,body,owner,status\n2020-01-05,Launch,It went live.,Ada,done\n"
        "2020-02-06,Recall,,Bo,open\n",
        [("2020-01-05", "Launch.*It went live.*Ada.*done"), ("2020-02-06", "Recall.*Bo.*open")],
    ),
    "new-year.log": (
        "# 2022\nDec 31 23:59:58 elm cron[7]: job began\nJan  1 00:00:03 elm cron[7]: job ended\n",
        [("2022-12-31T23:59:58", "job began"), ("2023-01-01T00:00:03", "job ended")],
    ),
    "chat.txt": (
        "25/3/2021, 9:05 a.\u00a0m. - Ada: The pump\nis leaking\n25/3/2021, 2:10 p.\u00a0m. - Bo: Fixed\n",
        [("2021-03-25T09:05", "Ada: The pump is leaking"), ("2021-03-25T14:10", "Bo: Fixed")],
    ),
    "fractions.log": (
        "2021-03-04 09:00:00.900 second\n2021-03-04 09:00:00.100 first\n2021-03-04 09:00:01.000 third\n",
        [("2021-03-04T09:00:00", "first"), ("2021-03-04T09:00:00", "second"), ("2021-03-04T09:00:01", "third")],
    ),
    "ancient.csv": (
        "year,event\n14,Augustus dies.\n44 BC,Caesar is killed.\n-753,Rome is founded.\n",
        [(None, "Rome is founded"), (None, "44 BC: Caesar"), ("0014", "Augustus")],
    ),
    "versions.txt": (
        "2019-05-06: Release 1.2.20 shipped.\n2020-01-02: Release 10.11.12 shipped.\n",
        [("2019-05-06", "1.2.20"), ("2020-01-02", "10.11.12")],
    ),
    "chinese.txt": (
        "2008年5月3日下午3点，大桥封闭。\n当晚，抢修开始。\n4日上午，大桥恢复通行。\n",
        [("2008-05-03T15:00", "封闭"), ("2008-05-03", "抢修"), ("2008-05-04", "恢复")],
    ),
    "folded.ics": (
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART;TZID=Europe/Oslo:20210704T090000\nSUMMARY:Launch\\, at\n  last\n"
        "END:VEVENT\nEND:VCALENDAR\n",
        [("2021-07-04T09:00:00+02:00", "Launch, at last")],
    ),
    "report.docx": (
        docx(
            paragraph("Summary", "Heading1"),
            paragraph("It broke in 1999."),
            paragraph("Timeline", "Heading1"),
            word_table([["Date", "Event"], ["4 March 2021", "It opened."]]),
        ),
        [("2021-03-04", "^It opened.$")],
    ),
}


def test_the_manual_has_its_examples():
    assert len(DOCUMENTED) == 19


@pytest.mark.parametrize(("name", "example"), DOCUMENTED, ids=[name for name, _ in DOCUMENTED])
def test_the_manuals_example_is_read_without_a_file_name(name, example):
    ((date, text),) = read("pasted", example.replace("⏎", "\n") + "\n").pairs
    assert date.startswith("2021-03-04") and "It opened" in text and len(text) < 32


@pytest.mark.parametrize("name", CASES)
def test_a_file_gives_its_events(name):
    content, expected = CASES[name]
    found = read(name, content)
    assert [date for date, _ in found.pairs] == [date for date, _ in expected]
    for (_, text), (_, pattern) in zip(found.pairs, expected, strict=True):
        assert re.search(pattern, text) and "http" not in text
    assert "Exported" not in (found.title or "")


def test_a_post_mortem_gives_its_timeline_and_says_so():
    found = read("report.md", POST_MORTEM)
    assert [(date[:16], text) for date, text in found.pairs] == [
        ("2023-05-12T09:02", "Alert fires"),
        ("2023-05-12T09:40", "Rolled back"),
    ]
    assert "all but the section 'Timeline'" in found.said and found.title.startswith("Checkout outage")


def test_one_odd_cell_leaves_its_event_undated_and_names_the_row():
    found = read("a.csv", "date,event\n2020-01-05,Opened.\n2020-02-31,Flooded.\n2020-03-01,Shut.\n")
    assert [date for date, _ in found.pairs] == ["2020-01-05", None, "2020-03-01"] and "row 3" in found.said
