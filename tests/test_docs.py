"""The code blocks of the README and the manual, and the examples, run as written."""

import doctest
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from modeling_mts.hub.loading import load_model

from .conftest import EXAMPLES, ROOT, run_python

PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in ROOT.glob("docs/*.md"))]
WITHOUT_OUTPUT = ["docs/architecture.md", "docs/paper.md", "docs/performance.md", "docs/results.md"]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


@pytest.fixture(autouse=True)
def in_a_scratch_checkout(tmp_path, monkeypatch):
    for folder in (EXAMPLES, ROOT / "data"):
        shutil.copytree(folder, tmp_path / folder.name)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["README.md", "docs/news.md"])
def test_the_python_blocks_run(page, capsys):
    assert blocks(page, "python")
    for code in blocks(page, "python"):
        exec(code, {})
        assert capsys.readouterr().out.strip()


@pytest.mark.parametrize("page", [page for page in PAGES if page not in WITHOUT_OUTPUT])
def test_the_commands_print_what_the_page_shows(page, mts, tmp_path):
    """They run in order, in one folder. "..." stands for anything, and lines may be wrapped."""
    shown = [part.partition("\n") for code in blocks(page, "console") for part in re.split(r"(?m)^\$ ", code)[1:]]
    assert shown
    for command, _, output in shown:
        program, *arguments = shlex.split(command)
        code, out, err = mts(*arguments) if program == "mts" else (0, run_python(*arguments, cwd=tmp_path), "")
        options = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        is_same = doctest.OutputChecker().check_output(output, err + out, options)
        is_written = arguments[0] == "summarize" and not {"--fast", "--quote", "--model"}.intersection(arguments)
        assert code == 0 and (is_same or (is_written and is_reworded(output, err + out))), f"{command}\n{err}{out}"


def is_reworded(shown, printed):
    """In 8 bits, another processor may put a date at the other end of its sentence."""
    one, other = (Counter(re.findall(r"\w+", text.lower())) for text in (shown, printed))
    return (one & other).total() >= 0.95 * (one | other).total()


def test_the_first_command_runs_once_installed():
    """`.ci/run` does the installing half of the two opening commands, and the second is this test suite."""
    first = blocks("README.md", "sh")[0].splitlines()[0]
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
