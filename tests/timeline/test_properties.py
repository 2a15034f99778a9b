import random
from datetime import datetime, timedelta

import pytest

from modeling_mts import InputError

from .reading import read
from .writers import FORMATS

FIRST_WORDS = ["Oak", "Zoë", "The", "Nobody", "工厂"]
WORDS = ["opened", "a,b", "c;d", '"quoted"', "it's", "café", "中文", "R&D", "3", "50%", "(late)", "x=1", "may", "-"]
DAMAGE = [*(bytes([mark]) for mark in b'\n\0\xff,"[]{}<>:|#*&- 0'), b"9999", b"null", "年".encode(), b"\n\n"]


def random_timeline(rng):
    days = sorted(rng.sample(range(10_000), rng.randint(2, 6)))
    times = [datetime(2002, 1, 1) + timedelta(days=day, seconds=rng.randrange(1, 86_400)) for day in days]
    return [(at, " ".join([rng.choice(FIRST_WORDS), *rng.sample(WORDS, rng.randint(0, 6)), "today."])) for at in times]


def written(name, events):
    content = FORMATS[name].write(events)
    return content if isinstance(content, bytes) else content.encode()


def damaged(data, rng):
    for _ in range(rng.randint(1, 5)):
        at = rng.randrange(len(data) + 1)
        data = (
            data[:at] + rng.choice([*DAMAGE, b"", data[rng.randrange(at + 1) :][:30]]) + data[at + rng.randint(0, 9) :]
        )
    return data


def is_read_or_refused(name, data):
    try:
        timelines = read(name, data).timelines
    except InputError as error:
        return str(error).startswith(f"{name}: ")
    return bool(timelines) and all(one.events and all(event.text for event in one.events) for one in timelines)


@pytest.mark.parametrize("name", FORMATS)
def test_a_random_timeline_reads_back_the_same_in_any_order(name):
    rng, form = random.Random(name), FORMATS[name]
    for _ in range(12):
        events = random_timeline(rng)
        expected = [(f"{at:{form.date}}", form.lead + text) for at, text in events]
        assert read(name, written(name, rng.sample(events, len(events)))).pairs == expected


@pytest.mark.parametrize("name", [name for name in FORMATS if not name.endswith(("zip", "docx", "xlsx"))])
def test_windows_line_ends_and_a_byte_order_mark_change_nothing(name):
    clean = written(name, random_timeline(random.Random(name)))
    saved = b"\xef\xbb\xbf" + clean.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n") + b"\r\n"
    assert read(name, saved) == read(name, clean)


@pytest.mark.parametrize("name", FORMATS)
def test_a_damaged_file_or_random_bytes_give_events_or_a_message(name):
    rng = random.Random(name)
    whole = written(name, random_timeline(rng))
    assert read(name, whole).pairs
    for data in [*(damaged(whole, rng) for _ in range(25)), whole[: len(whole) // 2], rng.randbytes(200)]:
        assert is_read_or_refused(name, data), data
