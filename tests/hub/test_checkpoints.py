import json
import shutil

import pytest
import torch
from safetensors.torch import load_file, save_file

from modeling_mts import InputError, MTSForConditionalGeneration, find_model
from modeling_mts.hub.card import model_card
from modeling_mts.hub.loading import load_model

from ..conftest import EXAMPLES


def newer(path):
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format_version": 999}))


def cut_short(path):
    path.write_bytes(path.read_bytes()[:500])


def without_a_weight(path):
    save_file({name: x for name, x in load_file(path).items() if "global_values" not in name}, path, {"format": "pt"})


def pickled(path):
    torch.save(load_file(path), path.with_name("pytorch_model.bin"))
    path.unlink()


@pytest.mark.parametrize(
    ("file", "damage", "message"),
    [
        ("config.json", newer, "upgrade modeling-mts"),
        ("tokenizer_config.json", newer, "upgrade modeling-mts"),
        ("config.json", cut_short, "not a valid JSON"),
        ("tokenizer.json", cut_short, "cannot load the model"),
        ("model.safetensors", cut_short, "is damaged"),
        ("model.safetensors", without_a_weight, "lacks encoder.memory.global_values"),
        ("model.safetensors", pickled, "model.safetensors"),
    ],
)
def test_a_newer_damaged_or_pickled_checkpoint_is_refused(file, damage, message, tmp_path):
    damage(shutil.copytree(find_model("mts-en"), tmp_path / "model") / file)
    with pytest.raises(InputError, match=message):
        load_model(tmp_path / "model")


def test_the_card_drops_scores_that_other_weights_earned(mts, tmp_path):
    mts("export", "mts-en", "--output", tmp_path, "--measure", EXAMPLES / "summaries.jsonl")
    model = MTSForConditionalGeneration.from_pretrained(tmp_path)
    assert "n:4|" in model_card(model, "x")
    model.head.narrow.bias.data += 1
    assert "n:4|" not in model_card(model, "x") and "Trained further" in model_card(model, "x")
