"""`mts events`."""

from argparse import Namespace

from ..report.formats import events_as_text, json_line
from .files import timelines_of, write_output


def run(arguments: Namespace) -> None:
    timelines = timelines_of(arguments)
    as_json = (json_line(timeline.to_dict()) for timeline in timelines)
    write_output(as_json if arguments.format == "json" else events_as_text(timelines), arguments)
