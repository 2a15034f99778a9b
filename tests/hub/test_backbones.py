"""The first download: with no network, cut off, or into a cache that cannot be written."""

import json
from pathlib import Path

import pytest

from modeling_mts.backbones import FILES

from ..conftest import EXAMPLES, run_python

FETCH = """
from modeling_mts.backbones import Backbone, BackboneUnavailable
try:
    print(sorted(path.name for path in Backbone("org/tiny").folder().iterdir()))
except BackboneUnavailable as error:
    print(error)
"""


class CutOff(bytes):
    """It promises more than it sends."""

    def __len__(self):
        return super().__len__() + 100


@pytest.fixture
def backbone(hub, tiny_base_folder):
    hub[0]["org/tiny"] = {name: (tiny_base_folder.parent / "writer" / name).read_bytes() for name in FILES}
    return hub[0]["org/tiny"]


def test_a_download_that_was_cut_off_is_told_and_the_next_run_recovers(hub, backbone):
    whole = backbone["model.safetensors"]
    backbone["model.safetensors"] = CutOff(whole)
    assert run_python("-c", FETCH, **hub[1]).startswith("cannot download org/tiny (")
    backbone["model.safetensors"] = whole
    assert run_python("-c", FETCH, **hub[1]) == f"{sorted(FILES)}\n"
    hub[0].clear()
    assert run_python("-c", FETCH, **hub[1]) == f"{sorted(FILES)}\n"


def test_a_cache_that_cannot_be_written_is_named(hub, backbone):
    Path(hub[1]["HF_HOME"]).write_text("a file, where a folder should be")
    said = run_python("-c", FETCH, **hub[1])
    assert said.startswith("cannot download org/tiny (") and hub[1]["HF_HOME"] in said


def test_with_no_backbones_the_embedded_model_answers_with_one_notice(hub):
    program = "import sys; from modeling_mts.cli import main; sys.stderr = sys.stdout; sys.exit(main(sys.argv[1:]))"
    said = run_python("-c", program, "summarize", EXAMPLES / "summaries.jsonl", "--format", "json", **hub[1])
    notice, *rows = said.splitlines()
    assert "--fast" in notice and [json.loads(row)["model"] for row in rows] == ["mts-en"] * 4
