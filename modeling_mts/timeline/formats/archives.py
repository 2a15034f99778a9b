"""Zip files: Word documents, workbooks, and the exports of Slack and WhatsApp. Nothing is unpacked to disk."""

import io
import re
import zipfile
from collections.abc import Mapping
from pathlib import PurePosixPath

from ...errors import InputError
from ..entries import Draft
from ..files import text_lines, whole_lines
from ..limits import MAX_BYTES, MAX_UNPACKED_BYTES, check_count
from ..reading import Reading
from .json_text import parse_json
from .slack import is_slack, name_in, read_slack
from .whatsapp import is_whatsapp, read_whatsapp
from .word import read_word
from .workbook import read_workbook

MOST_WORD_ELEMENTS = 200_000
SLACK_DAY = re.compile(r"(?!__MACOSX).*/\d{4}-\d\d-\d\d\.json")


def read_archive(data: bytes, reading: Reading) -> list[Draft]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"it unpacks to more than {MAX_UNPACKED_BYTES >> 20} MiB, which is the limit")
            return _read_parts(archive, data, reading)
    except (InputError, UnicodeError):
        raise
    except (zipfile.BadZipFile, RuntimeError, ValueError, OverflowError) as error:
        raise InputError(f"cannot read it as a workbook, a Word document or a chat's export: {error}") from error


def _read_parts(archive: zipfile.ZipFile, data: bytes, reading: Reading) -> list[Draft]:
    names = archive.namelist()
    if any(re.fullmatch(r"word/document\d?\.xml", name) for name in names):
        _check_markup(archive, [name for name in names if name.endswith((".xml", ".rels"))])
        return read_word(data, reading)
    if days := sorted(filter(SLACK_DAY.fullmatch, names)):
        return _read_channels(archive, days, reading)
    texts = [name for name in names if name.endswith(".txt") and not name.startswith("__MACOSX")]
    if len(texts) == 1 and is_whatsapp(lines := _lines(archive, texts[0], reading)):
        return read_whatsapp(lines, reading)
    return read_workbook(data, reading)


def _check_markup(archive: zipfile.ZipFile, names: list[str]) -> None:
    check_count(sum(archive.getinfo(name).file_size for name in names), MAX_BYTES, "bytes of XML")
    parts = [archive.read(name) for name in names]
    check_count(sum(part.count(b"<") - part.count(b"</") for part in parts), MOST_WORD_ELEMENTS, "elements of XML")
    if any(b"<!ENTITY" in part.replace(b"\0", b"") for part in parts):
        raise InputError("its XML defines entities, which no Word document does")


def _read_channels(archive: zipfile.ZipFile, days: list[str], reading: Reading) -> list[Draft]:
    """Each channel is a timeline."""
    check_count(sum(archive.getinfo(name).file_size for name in days), MAX_BYTES, "bytes of messages")
    people = [
        one for name in archive.namelist() if name.endswith("users.json") for one in _list(archive, name, reading)
    ]
    users = {str(one.get("id")): name_in(one) for one in people if isinstance(one, Mapping)}
    channels: dict[str, list[object]] = {}
    for name in days:
        channels.setdefault(PurePosixPath(name).parent.name, []).extend(_list(archive, name, reading))
    drafts = []
    for channel, messages in channels.items():
        if is_slack(messages) and (entries := read_slack(messages, users, reading).entries):
            drafts.append(Draft(entries, id=channel, title=channel))
        else:
            reading.pass_over(f"the empty channel {channel}")
    return drafts or [Draft([])]


def _list(archive: zipfile.ZipFile, name: str, reading: Reading) -> list[object]:
    try:
        value = parse_json("\n".join(_lines(archive, name, reading)), 1)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    return value if isinstance(value, list) else [value]


def _lines(archive: zipfile.ZipFile, name: str, reading: Reading) -> list[str]:
    with archive.open(name) as part:
        return whole_lines(text_lines(part, reading.options.encoding))
