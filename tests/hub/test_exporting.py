import ast
import re
import sys
from collections import Counter

import pytest

from modeling_mts.hub.bundle import bundle_module
from modeling_mts.hub.exporting import export_model
from modeling_mts.hub.finding import SHIPPED
from modeling_mts.hub.loading import load_model

from ..conftest import run_python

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
    assert set(repositories["org/mts"]) == {
        "date_phrases.py",
        "timeline_encoding.py",
        *(path.name for path in (SHIPPED / "mts-en").glob("*.*")),
    }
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
def test_a_shipped_folder_is_what_a_linked_export_writes(name, tmp_path):
    export_model(*load_model(name), tmp_path, name, linked=True)
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in (SHIPPED / name).glob("*.*")}
    for path in tmp_path.iterdir():
        if path.suffix != ".json":  # these name the version of transformers
            assert path.read_bytes() == (SHIPPED / name / path.name).read_bytes(), path.name
    assert (SHIPPED / name / "model.safetensors").stat().st_size < 12 << 20


def test_a_shipped_folder_loads_as_remote_code_and_saves_code_that_stands_alone(tmp_path):
    program = f"""
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
for auto in (AutoModelForSeq2SeqLM, AutoTokenizer):
    loaded = auto.from_pretrained({str(SHIPPED / "mts-en")!r}, trust_remote_code=True)
    loaded.save_pretrained("again")
    print(type(loaded).__module__)
"""
    modules = run_python("-c", program, cwd=tmp_path, HF_HOME=str(tmp_path / "home"))
    assert modules.split() == ["modeling_mts.mts.modeling", "mts_tokenization.tokenization_mts"]
    code = {path.name: path.read_text("utf-8") for path in (tmp_path / "again").glob("*.py")}
    assert set(code) == {"mts_model.py", "tokenization_mts.py", "timeline_encoding.py", "date_phrases.py"}
    assert code["mts_model.py"] == bundle_module("modeling_mts.mts.modeling")


def test_a_model_that_needs_the_package_saves_only_imports(tmp_path, monkeypatch):
    model, tokenizer = load_model("abs-en")
    monkeypatch.setattr(type(model), "needs_package", True)
    model.save_pretrained(tmp_path / "saved")
    model.export(tmp_path / "exported", tokenizer)
    lengths = [len(path.read_text("utf-8").splitlines()) for path in tmp_path.glob("*/*.py")]
    assert len(lengths) == 3 and max(lengths) <= 4


@pytest.fixture(params=["mts", "abs"])
def tree(request):
    return ast.parse(bundle_module(f"modeling_mts.{request.param}.modeling"))


def test_bundled_code_imports_only_what_torch_and_transformers_install(tree):
    modules = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names}
    libraries = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    assert {"torch"} <= libraries <= {"huggingface_hub", "jinja2", "numpy", "safetensors", "torch", "transformers"}


def test_bundled_code_defines_no_name_twice(tree):
    names = [node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    names += [
        one.id
        for node in tree.body
        if isinstance(node, ast.Assign)
        for one in ast.walk(node.targets[0])
        if isinstance(one, ast.Name)
    ]
    names += {alias.name for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom) for alias in node.names}
    assert {"CheckpointModel", "CHECKPOINT_FORMAT", "Tensor"} <= set(names)
    assert [name for name, count in Counter(names).items() if count > 1] == []
