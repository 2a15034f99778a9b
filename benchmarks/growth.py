"""Time and memory as the input grows, and start-up. Each figure comes from a fresh process."""

import json
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from .timing import row, seconds

LIGHTHOUSE = Path(__file__).parent.parent / "examples" / "lighthouse.csv"
# Imports come before the clock. VmHWM, unlike ru_maxrss, does not inherit the parent's peak.
MEASURED = """
import re, sys, time
import modeling_mts.cli.train
from modeling_mts.cli import main
start = time.perf_counter()
assert main(sys.argv[1:]) == 0
print(time.perf_counter() - start, int(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1]) // 1024)
"""


def measure(command, records, *options):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "input.jsonl")
        file.write_text("".join(json.dumps(record) + "\n" for record in records))
        arguments = [sys.executable, "-c", MEASURED, command, file, "--output", Path(folder, "output"), *options]
        return map(float, subprocess.run(arguments, capture_output=True, text=True, check=True).stdout.split()[-2:])


def tenfold(what, small, large, *options):
    (short, little), (long, much) = measure("summarize", small, *options), measure("summarize", large, *options)
    row(
        what,
        f"{long:.1f} s, {much:.0f} MiB",
        f"a tenth, {short:.1f} s, {little:.0f} MiB",
        f"{long / short:.1f} times the time",
    )


def events_of(records, count):
    return list(islice(cycle(event for record in records for event in record["events"]), count))


def of_the_default(records):
    """The events are cut short, so that 10,000 keep within the limit on characters."""
    events = [event | {"text": event["text"][:140]} for event in events_of(records, 10_000)]
    tenfold("The default, 10,000 events", [{"events": events[:1000]}], [{"events": events}])


def start_up(*arguments, tries=5):
    command = [sys.executable, *arguments]
    return min(seconds(subprocess.run, command, capture_output=True, check=True) for _ in range(tries))


def cold_start():
    ours, bare = start_up("-m", "modeling_mts", "summarize", LIGHTHOUSE, "--fast"), start_up("-c", "import torch")
    row(
        "`mts summarize --fast`, cold",
        f"{ours:.2f} s",
        f"`import torch`, {bare:.2f} s",
        f"{ours / bare:.2f} times the time",
    )
    row("`mts summarize`, cold", f"{start_up('-m', 'modeling_mts', 'summarize', LIGHTHOUSE, tries=2):.1f} s", "", "")


def run(records):
    events = events_of(records, 2000)
    tenfold("2,000 events", [{"events": events[:200]}], [{"events": events}], "--fast")
    tenfold("2,000 events, `--free`", [{"events": events[:200]}], [{"events": events}], "--free")
    tenfold("2,600 timelines", islice(cycle(records), 260), islice(cycle(records), 2600), "--fast")
    longest = sorted(records, key=lambda record: -len(json.dumps(record)))[:96]
    _, memory = measure("train", longest, "--model", "mts-en", "--epochs", "2", "--validation-share", "0")
    row("`mts train` on the longest timelines", f"{memory:.0f} MiB", "", "")
    row("`mts --help`", f"{start_up('-m', 'modeling_mts', '--help'):.2f} s", "", "")
