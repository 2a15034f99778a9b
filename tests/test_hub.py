import ast
import json
import re
import shutil
from collections import Counter

import pytest
import torch
from safetensors.torch import load_file, save_file

from modeling_mts import InputError, MTSForConditionalGeneration, find_model
from modeling_mts.card import model_card
from modeling_mts.hub import SHIPPED, load_model

from .conftest import EXAMPLES, run_python

TRAINED = ["mts-en", "mts-zh", "abs-en"]
WITHOUT_THE_PACKAGE = "import sys; sys.modules['modeling_mts'] = sys.modules['mts_tokenization'] = None\n"


def test_a_pushed_model_runs_its_cards_example_with_and_without_the_package(hub, tmp_path):
    repositories, environment = hub
    push = f"""
from modeling_mts import ABSForConditionalGeneration, find_model
from modeling_mts.cli import main
assert main(["export", "mts-en", "--output", {str(tmp_path / "out")!r}, "--push", "org/mts"]) == 0
ABSForConditionalGeneration.from_pretrained(find_model("abs-en")).push_to_hub("org/abs")
"""
    run_python("-c", push, **environment)
    assert set(repositories["org/mts"]) == {path.name for path in (SHIPPED / "mts-en").glob("*.*")}
    cards = [repositories[name]["README.md"].decode() for name in ("org/mts", "org/abs")]
    assert all(
        part in card for card in cards for part in ("says false things", "contributors to", "license: cc-by", "rouge1")
    )
    examples = "".join(re.search("```python\n(.*?)```", card, re.S)[1] for card in cards)
    resaved = "model.save_pretrained('again'); tokenizer.save_pretrained('again')\n"
    resaved += "AutoModelForSeq2SeqLM.from_pretrained('again', trust_remote_code=True)"
    remote = run_python("-c", WITHOUT_THE_PACKAGE + examples + resaved, cwd=tmp_path, **environment)
    registered = "import modeling_mts; modeling_mts.register()\n" + examples.replace(", trust_remote_code=True", "")
    assert remote == run_python(
        "-c", registered + "assert type(model) is modeling_mts.ABSForConditionalGeneration", **environment
    )
    assert "In 1921, the Orla lighthouse was built" in remote and "council" in remote


@pytest.mark.parametrize("name", TRAINED)
def test_a_shipped_folder_is_what_export_writes_today(name, tmp_path, mts):
    """After changing a model's code, run: mts export NAME --output hub_configs/NAME --overwrite"""
    assert mts("export", name, "--output", tmp_path / name).code == 0
    for path in (tmp_path / name).iterdir():
        if path.suffix != ".json":  # these name the version of transformers
            assert path.read_bytes() == (SHIPPED / name / path.name).read_bytes(), path.name
    assert (SHIPPED / name / "model.safetensors").stat().st_size < 12 << 20


@pytest.mark.parametrize("name", TRAINED[1:])
def test_bundled_code_defines_no_name_twice(name):
    tree = ast.parse(next((SHIPPED / name).glob("*_model.py")).read_text("utf-8"))
    names = [node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    names += [
        one.id
        for node in tree.body
        if isinstance(node, ast.Assign)
        for one in ast.walk(node.targets[0])
        if isinstance(one, ast.Name)
    ]
    names += {alias.name for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom) for alias in node.names}
    assert [name for name, count in Counter(names).items() if count > 1] == []


def newer(path):
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format_version": 2}))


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
    assert "n:4|" not in model_card(model, "x") and "trained further" in model_card(model, "x")
