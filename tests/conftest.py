import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
import torch

from modeling_mts import pipeline
from modeling_mts.cli import main

from .loopback_hub import serve
from .tiny_base import tiny_base

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
torch.set_num_threads(1)  # the tests' tensors are too small to gain from more


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def mts(capsys):
    """Run the command in this process."""

    def run(*arguments):
        capsys.readouterr()
        return Result(main([str(argument) for argument in arguments]), *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def summarizer():
    return pipeline(fast=True)


@pytest.fixture(scope="session")
def tiny_base_folder(tmp_path_factory):
    """A saved `tiny_base`, for `from_pretrained` and `--model`. Copy it before changing it."""
    folder = tmp_path_factory.mktemp("tiny-base")
    tiny_base(folder).save_pretrained(folder / "model")
    return folder / "model"


def run_python(*arguments, cwd=ROOT, **environment):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)], cwd=cwd, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout


@pytest.fixture
def hub(tmp_path):
    with serve(tmp_path / "home") as served:
        yield served
