"""What a release has offered stays: these lists may grow, and the files in `stored/` never change."""

import json
import re
from pathlib import Path

import pytest
import torch

import modeling_mts
import mts_tokenization
from modeling_mts.cli import main
from modeling_mts.hub.loading import load_model

STORED = Path(__file__).parent / "stored"
NAMES = """ABSConfig ABSForConditionalGeneration InputError MTSBaseConfig MTSBaseForConditionalGeneration MTSConfig
    MTSForConditionalGeneration MTSTokenizer find_model metric_path pipeline read_timelines register trainer_metrics"""
READING = (
    """title layout encoding sheet date-column text-column summary-column group-by day-first month-first first-year"""
)
FLAGS = {
    "summarize": f"""format output model fast device quote free sentences words since until focus keep drop keep-going
        headlines {READING}""",
    "events": f"format output keep-going {READING}",
    "timeline": """format output title fast device since until entries entry-sentences focus encoding date-column
        text-column day-first month-first""",
    "serve": "port host model fast device",
    "headline": "format output model plain encoding device mode beams words max-bytes",
    "train": f"""output model validation validation-share splits dataset-config stream set resume overwrite epochs
        learning-rate batch-size accumulation max-steps eval-steps patience seed
        vocabulary mask-digits bf16 device {READING}""",
    "tune": "model output overwrite rounds seed device mode beams words max-bytes",
    "evaluate": f"format output model fast device quote free sentences words summaries judge duc chinese {READING}",
    "dataset": "language output overwrite push private",
    "export": "output overwrite measure data license language device push private",
}


def test_the_public_names_are_the_intended_ones():
    assert modeling_mts.__all__ == NAMES.split() and mts_tokenization.__all__ == ["MTSTokenizer", "train_tokenizer"]
    assert all(callable(getattr(modeling_mts, name)) for name in modeling_mts.__all__)


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_has_the_intended_flags(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert set(re.findall(r"\[?--([a-z][a-z\d-]+)", capsys.readouterr().out.partition("\n\n")[0])) == set(
        FLAGS[command].split()
    )


@pytest.mark.parametrize("name", ["mts-format-1", "abs-format-1", "mts-format-2", "mts-base-format-2"])
def test_a_stored_checkpoint_gives_the_ids_and_the_loss_that_it_gave(name, monkeypatch):
    """Each is a tiny random model, with what it computed when its format was new."""
    monkeypatch.chdir(STORED / name)  # where a -base model's backbones are
    model, tokenizer = load_model(STORED / name)
    then = json.loads((STORED / name / "computed.json").read_bytes())
    batch = tokenizer(then["source"], text_target=then["summary"], return_tensors="pt")
    assert batch["input_ids"][0].tolist() == then["input_ids"]
    with torch.no_grad():
        assert model(**batch).loss.item() == pytest.approx(then["loss"], rel=1e-5)


@pytest.mark.parametrize("name", ["mts-format-1", "abs-format-1"])
def test_an_old_checkpoint_is_saved_whole_in_the_new_format(name, tmp_path):
    old, tokenizer = load_model(STORED / name)
    old.export(tmp_path / "new", tokenizer)
    stored = [json.loads((one / "config.json").read_bytes()) for one in (STORED / name, tmp_path / "new")]
    assert [one["format_version"] for one in stored] == [1, 2]
    torch.testing.assert_close(load_model(tmp_path / "new")[0].state_dict(), old.state_dict(), rtol=0, atol=0)
