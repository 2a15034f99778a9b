"""`mts events`."""

from argparse import Namespace

from ..report.formats import events_as_text, json_line
from .files import BadRows, timelines_of, write_output


def run(arguments: Namespace) -> None:
    bad_rows = BadRows(arguments)
    timelines = timelines_of(arguments, bad_rows.handler)
    as_json = (json_line(timeline.to_dict()) for timeline in timelines)
    write_output(as_json if arguments.format == "json" else events_as_text(timelines), arguments)
    bad_rows.fail_if_any()
