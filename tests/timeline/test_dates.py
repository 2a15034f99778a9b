import pytest

from modeling_mts.errors import InputError
from modeling_mts.timeline.objects import as_timelines
from modeling_mts.timeline.options import ReadOptions


def events(value, **options):
    return [(event.date, event.text) for event in next(as_timelines(value, ReadOptions(**options))).events]


@pytest.mark.parametrize(
    ("sentence", "date"),
    [
        ("The ferry first ran in 1921.", "1921"),
        ("He died on the 4th of July, 1903 in Oslo.", "1903-07-04"),
        ("On Oct. 22nd, 1999 the yard shut.", "1999-10-22"),
        ("It carried 1900 passengers in June 1962.", "1962-06"),
        ("She ran the 2000 metres at the 1952 Games.", "1952"),
        ("Between 1811 and 1815 it was a prison.", "1811"),
        ("In the 1998–99 season they went down.", "1998"),
        ("The church was built in 980 by a king.", "0980"),
        ("In 2004 profits doubled.", "2004"),
        ("The bill passed by 1200 votes.", None),
        ("It cost £1850 and weighed 1400 kg.", None),
        ("Port 2022 refused build 4.18.22.", None),
        ("The temple dates from 1200 BC.", None),
        ("It failed at 2024-03-05T14:07:09Z.", "2024-03-05T14:07:09+00:00"),
        ("1966年，工厂投产。", "1966"),
        ("工厂 于 2003 年 4 月 9 日 关闭 。", "2003-04-09"),
        ("一九九七年十二月二十一日，大桥通车。", "1997-12-21"),
        ("２０１０年５月，展览开幕。", "2010-05"),
        ("古鎮有2000年歷史，1991年開放。", "1991"),
        ("2020年1月3日下午3点15分，系统恢复。", "2020-01-03T15:15"),
    ],
)
def test_a_sentence_gives_its_date(sentence, date):
    assert events([sentence]) == [(date, sentence)]


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("1998", "1998"),
        ("1998-03", "1998-03"),
        ("03/1998", "1998-03"),
        ("Mar-1998", "1998-03"),
        ("1998/3/5", "1998-03-05"),
        ("19980305", "1998-03-05"),
        ("5-MAR-1998", "1998-03-05"),
        ("Thursday, March 5, 1998", "1998-03-05"),
        ("25.03.1998 9:05 pm", "1998-03-25T21:05"),
        ("1998-03-05 14:07:09,123", "1998-03-05T14:07:09"),
        ("1998-03-05T14:07:09+01:00", "1998-03-05T14:07:09+01:00"),
        ("1998-03-05 14:07 UTC+2", "1998-03-05T14:07+02:00"),
        ("1998-03-05 14:07 PST", "1998-03-05T14:07-08:00"),
        ("05/Mar/1998:14:07:09 -0500", "1998-03-05T14:07:09-05:00"),
        ("Thu Mar 5 14:07:09 UTC 1998", "1998-03-05T14:07:09+00:00"),
        ("889106829", None),
        ("1700000000", "2023-11-14T22:13:20+00:00"),
        ("1998年3月5日", "1998-03-05"),
    ],
)
def test_a_column_and_the_start_of_a_line_give_the_same_date(written, date):
    if date is None:
        with pytest.raises(InputError, match="row 1: cannot read"):
            events([{"date": written, "text": "It opened."}])
    else:
        for form in ([{"date": written, "text": "It opened."}], f"{written} - It opened.", f"[{written}] It opened."):
            assert events(form) == [(date, "It opened.")]


@pytest.mark.parametrize("written", ["Spring 1990", "1990–95", "c. 1990", "1990s", "Q3 1990"])
def test_a_vague_date_keeps_its_words(written):
    assert events([{"date": written, "text": "It opened."}]) == [("1990", f"{written}: It opened.")]


@pytest.mark.parametrize(
    ("dates", "message"),
    [
        (["03/04/2021", "05/06/2021"], "--day-first or --month-first"),
        (["13/04/2021", "04/14/2021"], "row 2: '04/14/2021' is not a real date with the day first"),
        (["4/25/87"], "--first-year"),
        (["2 avril 1987"], "cannot read"),
    ],
)
def test_a_doubtful_date_is_refused_by_name(dates, message):
    with pytest.raises(InputError, match=message):
        events([{"date": date, "text": "It opened."} for date in dates])


def test_options_settle_what_the_file_cannot():
    assert events("03/04/21: Signed.", day_first=True, first_year=1950) == [("2021-04-03", "Signed.")]
    assert events("03/04/2021: Signed.", day_first=False) == [("2021-03-04", "Signed.")]
    log = "Dec 31 23:59:01 disk full\nJan 1 00:02:10 disk cleared"
    assert [date for date, _ in events(log, first_year=2023)] == ["2023-12-31T23:59:01", "2024-01-01T00:02:10"]


def test_a_missing_year_is_never_taken_from_today():
    with pytest.warns(UserWarning, match="no year"):
        assert events("Feb 11 09:02 Deploy began.") == [(None, "Feb 11 09:02: Deploy began.")]


def test_a_heading_supplies_the_year_or_the_day():
    text = "## 2019\n- March 5: Opened.\n- Grew.\n## 2020-01-02\n09:30 Closed."
    assert events(text) == [("2019-03-05", "Opened."), ("2019", "Grew."), ("2020-01-02T09:30", "Closed.")]


@pytest.mark.parametrize(
    ("dates", "order"),
    [
        (["2001", "1999", "2001", "2003"], "bacd"),
        (["2003", "2001", "2001", "1999"], "dcba"),
        (["2003", None, "1999", "2005"], "cabd"),
        ([None, "2005", None, "1999"], "adbc"),
        (["2001-06", "2001", "2001-02", "2002"], "cabd"),
        (["2001-01-01T10:00+09:00", "2001-01-01T02:00Z", "2001-01-01T00:30Z", "2002"], "cabd"),
    ],
)
def test_events_are_sorted_with_ties_and_undated_ones_kept_in_place(dates, order):
    given = [{"date": date, "text": text} for date, text in zip(dates, "abcd", strict=True)]
    assert "".join(text for _, text in events(given)) == order


def test_bare_years_label_lines_and_a_range_stays_whole():
    assert events("1990 Founded in Leith\n1995 Sold") == [("1990", "Founded in Leith"), ("1995", "Sold")]
    assert events("Jan 2020 - Mar 2021: Worked.") == [("2020-01", "Jan 2020 - Mar 2021: Worked.")]
