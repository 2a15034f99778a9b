"""Files that hold one value, in JSON or YAML, and the programs whose values have a shape of their own."""

from collections.abc import Mapping, Sequence

from ..entries import Draft
from ..limits import check_depth
from ..reading import Reading
from ..records import events_field, fields_of, is_by_date, read_items, read_value
from ..summary_label import read_label
from .json_text import parse_json
from .pandas_json import as_records
from .slack import is_slack, read_slack
from .timelinejs import is_timelinejs, read_timelinejs
from .yaml_text import parse_yaml


def read_known_value(value: object, reading: Reading) -> list[Draft]:
    if isinstance(value, Mapping) and is_timelinejs(value):
        return read_timelinejs(value, reading)
    if isinstance(value, list) and is_slack(value):
        return [read_slack(value, {}, reading)]
    return read_value(value, reading)


def read_file_value(value: object, reading: Reading) -> list[Draft]:
    """Also count the fields of a timeline object that are not read."""
    if isinstance(value, Mapping) and not (is_by_date(value) or is_timelinejs(value) or as_records(value)):
        fields = fields_of(value)
        known = {events_field(fields), "id", "title", "summary", "summ", (reading.options.summary_column or "").lower()}
        known |= {"sentences", "key"} if read_label(fields) else set()
        if None not in known and (unread := [name for name, one in fields.items() if one and name not in known]):
            reading.pass_over(f"the field{'s' * (len(unread) > 1)} {', '.join(unread)[:300]}")
    return read_known_value(value, reading)


def read_json(lines: Sequence[str], reading: Reading) -> list[Draft]:
    return read_file_value(parse_json("\n".join(lines), 1), reading)


def read_json_lines(lines: Sequence[str], reading: Reading) -> list[Draft]:
    """An event a line."""
    return read_items([(row, parse_json(line, row)) for row, line in enumerate(lines, 1) if line.strip()], reading)


def read_yaml(lines: Sequence[str], reading: Reading) -> list[Draft]:
    value = parse_yaml("\n".join(lines))
    check_depth(value)
    if comments := [row for row, line in enumerate(lines, 1) if line.startswith("#")]:
        reading.pass_over("comments", comments)
    return read_file_value(value, reading)
