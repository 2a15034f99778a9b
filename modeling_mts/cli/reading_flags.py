"""The flags that say how a file is read."""

from argparse import ArgumentParser, _ArgumentGroup

from .flag_types import number


def reading_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading")
    group.add_argument("--title", help="what the timeline is about")
    group.add_argument("--layout", choices=["table", "json", "lines", "prose"], help="default: told from the content")
    group.add_argument("--encoding", help="default: UTF-8")
    group.add_argument("--sheet", help="default: the first that holds events")
    for name in ("date", "text", "summary"):
        group.add_argument(f"--{name}-column", metavar="NAME")
    group.add_argument("--group-by", metavar="NAME", help="the column that says which timeline a row belongs to")
    _date_order(group)
    group.add_argument(
        "--first-year", type=number(int, 1, 9900), metavar="YEAR", help="for dates with no year, or a two-digit one"
    )


def article_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading")
    group.add_argument("--encoding", help="default: UTF-8")
    group.add_argument("--date-column", metavar="NAME", help="the column with the date of publication")
    group.add_argument("--text-column", metavar="NAME", help="the column with the article's text")
    _date_order(group)


def _date_order(group: _ArgumentGroup) -> None:
    order = group.add_mutually_exclusive_group()
    order.add_argument("--day-first", action="store_true", default=None, help="03/04/2021 is 3 April")
    order.add_argument(
        "--month-first", action="store_false", default=None, dest="day_first", help="03/04/2021 is March 4"
    )
