"""The README's code blocks and the examples run as written."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from modeling_mts.hub.loading import load_model

from .conftest import EXAMPLES, ROOT

BLOCKS = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
PROGRAMS = [code for language, code in BLOCKS if language == "python"]
COMMANDS = [part for language, code in BLOCKS if language == "console" for part in re.split(r"(?m)^\$ ", code)[1:]]


@pytest.fixture(autouse=True)
def in_a_scratch_checkout(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def test_the_blocks_are_found():
    """With none, pytest would only skip the next two tests."""
    assert PROGRAMS and COMMANDS


@pytest.mark.parametrize("code", PROGRAMS, ids=lambda code: code[:50])
def test_a_python_block_runs(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out.strip()


@pytest.mark.parametrize("shown", COMMANDS, ids=lambda shown: shown.splitlines()[0])
def test_a_console_block_prints_what_it_shows(shown, mts):
    command, _, output = shown.partition("\n")
    result = mts(*command.split()[1:])
    assert result.code == 0 and result.out.split() == output.split()


def test_the_first_command_runs_once_installed():
    """`.ci/run` does the installing half of the two opening commands, and the second is this test suite."""
    first = next(code for language, code in BLOCKS if language == "sh").splitlines()[0]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        first.split("&& .venv/bin/")[-1], shell=True, env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert "lighthouse" in done.stdout


def test_the_fine_tuning_example_changes_the_model(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["fine_tune.py", "examples/summaries.jsonl", "tuned"])
    runpy.run_path("examples/fine_tune.py")
    assert "eval_rouge1" in capsys.readouterr().out
    tuned, start = (load_model(name)[0].planner.query.weight for name in ("tuned", "mts-en-base"))
    assert not tuned.equal(start)
