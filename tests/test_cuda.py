"""On a GPU, every model gives what it gives on the CPU, and trains."""

import json

import pytest
import torch

from modeling_mts import pipeline

from .conftest import EXAMPLES

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")


@pytest.fixture
def name(request, tiny_base_folder):
    return str(tiny_base_folder) if request.param == "tiny base" else request.param


@pytest.mark.parametrize("name", ["mts-en", "tiny base"], indirect=True)
@pytest.mark.parametrize("options", [{}, {"quote": True, "focus": "fog signal", "keep": "museum"}, {"free": True}])
def test_a_summary_is_the_same_as_on_the_cpu(name, options):
    on_cpu, on_gpu = (pipeline(model=name, device=device) for device in ("cpu", "cuda"))
    assert on_gpu.model.device.type == "cuda"
    assert on_gpu(EXAMPLES / "lighthouse.csv", **options) == on_cpu(EXAMPLES / "lighthouse.csv", **options)


@pytest.mark.parametrize("name", ["mts-en", "tiny base"], indirect=True)
@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_half_precision_summarizes(name, dtype):
    assert pipeline(model=name, device="cuda", dtype=dtype)(EXAMPLES / "lighthouse.csv")[0]["sentences"]


@pytest.mark.parametrize("mode", ["safe", "abstractive"])
def test_a_headline_is_the_same_as_on_the_cpu(mts, mode):
    on_cpu, on_gpu = (
        mts("headline", EXAMPLES / "sentences.txt", "--mode", mode, "--device", one) for one in ("cpu", "cuda")
    )
    assert on_gpu.out == on_cpu.out != ""


@pytest.mark.parametrize("name", ["mts-en", "mts-cpu", "tiny base"], indirect=True)
@pytest.mark.parametrize("flags", [[], ["--bf16"]])
def test_what_is_trained_on_a_gpu_runs_on_the_cpu(mts, tmp_path, name, flags):
    data, output = EXAMPLES / "summaries.jsonl", tmp_path / "model"
    assert (
        mts("train", data, "--model", name, "--output", output, "--max-steps", 2, "--device", "cuda", *flags).code == 0
    )
    said = mts("summarize", EXAMPLES / "lighthouse.csv", "--model", output, "--device", "cpu", "--format", "json")
    assert json.loads(said.out)["sentences"]


@pytest.mark.parametrize("name", ["mts-en", "tiny base"], indirect=True)
def test_the_page_is_made_on_a_gpu(mts, name):
    assert (
        "<html"
        in mts("summarize", EXAMPLES / "lighthouse.csv", "--model", name, "--device", "cuda", "--format", "html").out
    )
