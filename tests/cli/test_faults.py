"""A bad row, a full disk or a missing device gives a clear message, and loses nothing."""

import json
import resource
from contextlib import contextmanager

import pytest

from ..conftest import EXAMPLES, run_python

LIGHTHOUSE, SUMMARIES = EXAMPLES / "lighthouse.csv", EXAMPLES / "summaries.jsonl"


@contextmanager
def disk_full_after(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def with_bad_rows(folder, count, *bad):
    rows = [{"id": i, "events": [] if i in bad else [f"1921: Ferry {i} began to run."]} for i in range(1, count + 1)]
    (folder / "in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return folder / "in.jsonl"


@pytest.mark.parametrize("command", [["events"], ["summarize", "--fast"]])
def test_a_full_disk_keeps_the_old_file(mts, tmp_path, command):
    (tmp_path / "out.txt").write_text("earlier")
    with disk_full_after(20):
        code, _, err = mts(*command, LIGHTHOUSE, "--output", tmp_path / "out.txt")
    assert code == 2 and f"cannot write {tmp_path / 'out.txt'}" in err
    assert list(contents(tmp_path).values()) == [b"earlier"]


def test_a_full_disk_keeps_the_old_model(mts, tmp_path):
    mts("export", "abs-en", "--output", tmp_path)
    before = contents(tmp_path)
    with disk_full_after(1 << 20):
        code, _, err = mts("export", "mts-en", "--output", tmp_path, "--overwrite")
    assert code == 2 and "cannot write" in err and contents(tmp_path) == before


@pytest.mark.parametrize("size", [1 << 20, 12 << 20], ids=["weights", "optimizer"])
def test_a_checkpoint_that_cannot_be_written_is_a_clear_error(mts, tmp_path, size):
    with disk_full_after(size):
        code, _, err = mts("train", SUMMARIES, "--model", "mts-en", "--max-steps", 1, "--output", tmp_path)
    assert code == 2 and "cannot write" in err and "--resume" in err


def test_every_result_before_a_bad_row_is_printed(mts, tmp_path):
    code, out, err = mts("summarize", with_bad_rows(tmp_path, 300, 290), "--fast", "--format", "json")
    assert code == 2 and "290" in err
    assert [json.loads(line)["id"] for line in out.splitlines()] == list(range(1, 290))


@pytest.mark.parametrize("form", ["text", "markdown", "timeline", "csv"])
def test_the_first_result_is_printed_though_the_second_row_is_bad(mts, tmp_path, form):
    code, out, _ = mts("summarize", with_bad_rows(tmp_path, 3, 2), "--fast", "--format", form)
    assert code == 2 and "erry 1" in out and "erry 3" not in out


@pytest.mark.parametrize("command", [["events"], ["summarize", "--fast"]])
@pytest.mark.parametrize(("bad", "good"), [((1, 3), [2, 4]), ((1, 2, 3, 4), [])])
def test_keep_going_reports_the_bad_rows_and_does_the_rest(mts, tmp_path, command, bad, good):
    code, out, err = mts(*command, with_bad_rows(tmp_path, 4, *bad), "--keep-going", "--format", "json")
    assert code == 2 and [json.loads(line)["id"] for line in out.splitlines()] == good
    assert all(f"row {row}" in err for row in bad)


def test_a_missing_device_is_named(mts):
    code, _, err = mts("summarize", LIGHTHOUSE, "--fast", "--device", "cuda:99")
    assert code == 2 and "--device cuda:99" in err
    assert mts("summarize", LIGHTHOUSE, "--fast", "--device", "cpu").code == 0


def test_the_longest_chinese_timeline_takes_under_2_gib(tmp_path):
    events = [{"date": str(1900 + i), "text": f"青屿茶社第{i % 10}次扩建，新增了两间茶室。" * 1100} for i in range(75)]
    (tmp_path / "in.json").write_text(json.dumps({"events": events}))
    program = "import re, sys; from modeling_mts.cli import main; assert not main(sys.argv[1:])\n"
    program += r"print(re.search(r'VmHWM:\s*(\d+)', open('/proc/self/status').read())[1])"
    assert int(run_python("-c", program, "summarize", tmp_path / "in.json", "--fast").split()[-1]) < 2 << 20
