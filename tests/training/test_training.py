import json
import re
import shutil
import sys

import pytest
import torch
from datasets import Dataset
from safetensors.torch import load_file
from torch.testing import assert_close
from transformers import DataCollatorForSeq2Seq, Seq2SeqTrainer, Seq2SeqTrainingArguments

from modeling_mts import MTSConfig, MTSForConditionalGeneration, trainer_metrics
from modeling_mts.hub.finding import SHIPPED
from modeling_mts.hub.loading import load_model
from modeling_mts.training import shipped
from modeling_mts.training.augmentation import move_date_apart
from modeling_mts.training.shipped_data import stage_records
from mts_tokenization import train_tokenizer

from ..conftest import run_python
from ..summarize.embedded.test_promises import made_up_events

RECORDS = [
    {"title": "Orla", "events": (events := made_up_events(2 + i % 4, i)), "summary": events[-1]["text"]}
    for i in range(24)
]
PAIRS = [{"text": record["summary"], "summary": " ".join(record["summary"].split()[:5])} for record in RECORDS]
SMALL = ["--model", "mts-cpu", "--set", "hidden_size=16", "--set", "embedding_size=16", "--set", "vocab_size=400"]


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def data(tmp_path):
    return write_lines(tmp_path / "data.jsonl", RECORDS)


def weights(folder):
    return load_file(folder / "model.safetensors")


def plain_trainer(folder, kind="subwords", config=(), **arguments):
    tokenizer = train_tokenizer([record["summary"] for record in RECORDS[:3]], 300, kind, copy_slots=60)
    torch.manual_seed(0)
    sizes = {"vocab_size": len(tokenizer) + tokenizer.copy_slots, "copy_slots": tokenizer.copy_slots, "hidden_size": 16}
    model = MTSForConditionalGeneration(MTSConfig(**sizes, dropout=0.0, **dict(config)))
    examples = Dataset.from_list([dict(tokenizer(record, record["summary"])) for record in RECORDS[:8]])
    usual = {
        "max_steps": 1,
        "optim": "sgd",
        "learning_rate": 0.1,
        "max_grad_norm": 0,
        "use_cpu": True,
        "save_strategy": "no",
    }
    return Seq2SeqTrainer(
        model,
        Seq2SeqTrainingArguments(folder, **usual | arguments),
        DataCollatorForSeq2Seq(tokenizer, model),
        examples,
        examples,
        tokenizer,
        compute_metrics=trainer_metrics(tokenizer),
    )


def test_accumulation_gives_the_update_of_one_large_batch(tmp_path):
    config = {"use_global_value": False, "use_coverage": True}  # eq. 5 moves once a batch, as batch norm does
    whole = plain_trainer(tmp_path, config=config, per_device_train_batch_size=8)
    parts = plain_trainer(tmp_path, config=config, per_device_train_batch_size=2, gradient_accumulation_steps=4)
    start = whole.model.head.narrow.weight.clone()
    assert whole.train().training_loss == pytest.approx(parts.train().training_loss)
    assert not whole.model.head.narrow.weight.equal(start)
    assert_close(whole.model.state_dict(), parts.model.state_dict())


@pytest.mark.parametrize("kind", ["subwords", "words"])
def test_predict_with_generate_scores_free_and_grounded_decoding(tmp_path, kind):
    trainer = plain_trainer(
        tmp_path, kind, predict_with_generate=True, include_for_metrics=["inputs"], per_device_eval_batch_size=3
    )
    free = trainer.evaluate(max_new_tokens=12, num_beams=2)
    grounded = trainer.evaluate(custom_generate=trainer.model.grounded(trainer.processing_class))
    assert grounded["eval_rouge2"] > free["eval_rouge2"] and grounded["eval_invented_number"] == 0


@pytest.mark.filterwarnings("ignore:training without labels")
def test_trainers_own_label_smoothing_is_finite_and_equals_the_models(tmp_path):
    def loss(kind, config=(), **arguments):
        return plain_trainer(tmp_path, kind, {"use_selector": False, **dict(config)}, **arguments).train().training_loss

    assert loss("subwords", label_smoothing_factor=0.1) == pytest.approx(loss("subwords", {"label_smoothing": 0.1}))
    assert 1 < loss("words", label_smoothing_factor=0.1) < 20


@pytest.mark.parametrize("stream", [[], ["--stream"]])
@pytest.mark.parametrize("killed", ["while saving", "with its optimizer cut short", "before any checkpoint"])
def test_a_killed_run_resumes_to_the_same_weights(mts, data, tmp_path, killed, stream):
    command = [
        "train",
        data,
        *SMALL,
        *stream,
        "--validation",
        data,
        "--batch-size",
        4,
        "--max-steps",
        10,
        "--eval-steps",
        4,
    ]
    assert mts(*command, "--output", tmp_path / "whole").code == 0
    left = shutil.copytree(tmp_path / "whole/checkpoints", tmp_path / "killed/checkpoints")
    cut = left / "checkpoint-10" / ("optimizer.pt" if "optimizer" in killed else "trainer_state.json")
    cut.write_bytes(cut.read_bytes()[:-30])
    if killed == "before any checkpoint":
        shutil.rmtree(left / "checkpoint-8")
    assert "is not empty" in mts(*command, "--output", left.parent).err
    assert "other seed" in mts(*command, "--seed", 1, "--output", left.parent, "--resume").err
    assert mts(*command, "--output", left.parent, "--resume").code == 0
    assert_close(weights(left.parent), weights(tmp_path / "whole"), rtol=0, atol=0)


def test_training_stops_early_and_keeps_the_best_weights(mts, data, tmp_path):
    other = write_lines(tmp_path / "other.jsonl", [RECORDS[0] | {"summary": "Quartz jugs vex big nymphs."}])
    mts(
        "train",
        data,
        "--validation",
        other,
        "--model",
        "mts-en",
        "--output",
        tmp_path / "out",
        "--epochs",
        50,
        "--patience",
        1,
        "--learning-rate",
        0.01,
    )
    state = json.loads(
        max((tmp_path / "out").glob("*/*/trainer_state.json"), key=lambda path: path.stat().st_mtime).read_text()
    )
    assert state["best_global_step"] < state["global_step"] < 30
    assert_close(
        weights(tmp_path / "out"), weights(tmp_path / f"out/checkpoints/checkpoint-{state['best_global_step']}")
    )
    assert "Fine-tuned on data.jsonl" in (tmp_path / "out/README.md").read_text()


def test_the_command_says_when_tuning_made_the_model_worse(mts, summarizer, tmp_path):
    rows = [{"events": made_up_events(12, seed)} for seed in range(12)]
    own = [row | {"summary": result["summary_text"]} for row, result in zip(rows, summarizer(rows), strict=True)]
    other = [row | {"summary": row["events"][5]["text"]} for row in rows]
    files = write_lines(tmp_path / "<b>.jsonl", other), "--validation", write_lines(tmp_path / "own.jsonl", own)
    said = mts("train", *files, "--model", "mts-en", "--learning-rate", 0.01, "--output", tmp_path / "out").err
    start, tuned = map(float, re.search(r"rouge2 +(\S+) +(\S+)", said).groups())
    assert tuned < start and "got worse" in said and "missing keys" not in said
    assert "&lt;b&gt;.jsonl" in (tmp_path / "out/README.md").read_text()


def test_a_base_model_learns_from_the_citations_of_a_labelled_file(mts, tiny_base_folder, tmp_path):
    def trained_on(name, **label):
        file = write_lines(tmp_path / f"{name}.jsonl", [one | label for one in RECORDS[:3]])
        assert mts("train", file, "--model", tiny_base_folder, "--epochs", 3, "--output", tmp_path / name).code == 0
        return weights(tmp_path / name)["planner.salience.0.weight"]

    plain, cited = trained_on("plain"), trained_on("cited", key=[[0]])
    assert not plain.equal(cited) and not plain.equal(weights(tiny_base_folder)["planner.salience.0.weight"])


def test_a_base_model_learns_a_shorter_length_within_fifty_steps(mts, tiny_base_folder, tmp_path):
    summary = "The ferry began to run. " * 6
    file = write_lines(tmp_path / "short.jsonl", [{"events": ["The ferry began to run."], "summary": summary}] * 50)
    options = "--epochs 1 --accumulation 1 --validation-share 0".split()
    assert mts("train", file, "--model", tiny_base_folder, *options, "--output", tmp_path / "tuned").code == 0
    start, tuned = (load_model(one)[0].usual_words() for one in (tiny_base_folder, tmp_path / "tuned"))
    assert start == 80 and 30 <= tuned <= 40


def in_two_processes(folder):
    sizes = {"per_device_train_batch_size": 4, "per_device_eval_batch_size": 2}
    trainer = plain_trainer(folder, **sizes, predict_with_generate=True, ddp_backend="gloo")
    trainer.train()
    trainer.save_model()
    trainer.save_metrics("eval", seven_rows(trainer))


def seven_rows(trainer):
    trainer.compute_metrics = trainer_metrics(trainer.processing_class, rows=7)
    grounded = trainer.model.grounded(trainer.processing_class)
    return trainer.evaluate(trainer.eval_dataset.select(range(7)), custom_generate=grounded)


def torchrun(*arguments):
    launcher = [
        "-m",
        "torch.distributed.run",
        "--nproc-per-node",
        2,
        "--rdzv-backend",
        "c10d",
        "--rdzv-endpoint",
        "127.0.0.1:0",
    ]
    run_python(*launcher, "--local-addr", "127.0.0.1", *arguments, GLOO_SOCKET_IFNAME="lo", CUDA_VISIBLE_DEVICES="")


def test_two_processes_give_the_update_of_one_and_no_duplicate_rows(tmp_path):
    program = f"from {__name__} import in_two_processes; in_two_processes({str(tmp_path)!r})"
    torchrun("--no-python", sys.executable, "-c", program)
    one = plain_trainer(tmp_path / "one", per_device_train_batch_size=8, predict_with_generate=True)
    one.train()
    assert json.loads((tmp_path / "eval_results.json").read_text())["eval_rouge1"] == seven_rows(one)["eval_rouge1"] > 0
    assert_close(MTSForConditionalGeneration.from_pretrained(tmp_path).state_dict(), one.model.state_dict())


def test_the_command_trains_the_same_model_on_a_stream_in_two_processes(mts, data, tmp_path):
    # SOAP's first eigenvectors are ill-conditioned, and would blow up the rounding of the two processes' sum.
    preset = shutil.copytree(SHIPPED / "mts-cpu", tmp_path / "preset")
    (preset / "training.json").write_text('{"optimizer": "adamw", "learning_rate": 0.003, "warmup_steps": 100}')
    command = ["train", data, *SMALL, "--model", preset, "--set", "dropout=0", "--stream", "--max-steps", 3]
    command += ["--validation", write_lines(tmp_path / "five.jsonl", RECORDS[:5])]
    torchrun("-m", "modeling_mts", *command, "--batch-size", 4, "--output", tmp_path / "two")
    mts(*command, "--batch-size", 8, "--output", tmp_path / "one")
    assert_close(weights(tmp_path / "two"), weights(tmp_path / "one"), atol=1e-4, rtol=0)
    two, one = (next(tmp_path.glob(f"{name}/*/*/trainer_state.json")).read_text() for name in ("two", "one"))
    assert json.loads(two)["best_metric"] == pytest.approx(json.loads(one)["best_metric"], abs=1e-3)


def test_the_papers_preset_trains_and_summarizes(mts, data, tmp_path):
    assert mts("train", data, "--model", "mts-paper", "--max-steps", 1, "--output", tmp_path / "out").code == 0
    assert load_model(tmp_path / "out")[1].copy_slots == 1000
    assert mts("summarize", data, "--model", tmp_path / "out").out.count("# Orla") == 24


def test_abs_trains_by_the_papers_recipe_on_namas_files_and_is_tuned(mts, tmp_path):
    for name, key in (("article", "text"), ("title", "summary")):
        (tmp_path / f"train.{name}.txt").write_text("".join(pair[key] + "\n" for pair in PAIRS))
    source = tmp_path / "train.article.txt"
    assert (
        mts(
            "train", source, "--model", "abs-paper", "--epochs", 6, "--learning-rate", 9, "--output", tmp_path / "abs"
        ).code
        == 0
    )
    assert weights(tmp_path / "abs")["embeddings.weight"].norm(dim=1).max() <= 1 + 1e-5
    schedule = torch.load(max(tmp_path.glob("abs/checkpoints/*/scheduler.pt")), weights_only=True)
    assert schedule["_last_lr"][0] in [9 / 2**n for n in range(1, 6)]
    printed = mts("tune", source, "--model", tmp_path / "abs", "--output", tmp_path / "plus", "--rounds", 1).out
    assert load_model(tmp_path / "plus")[0].config.feature_weights == [float(weight) for weight in printed.split()]
    (tmp_path / "train.title.txt").write_text("one\n")
    assert "do not line up" in mts("train", source, "--model", "abs-cpu", "--output", tmp_path / "bad").err


@pytest.mark.parametrize(("name", "rows"), [("mts-zh", RECORDS), ("abs-en", PAIRS)])
def test_a_shipped_recipe_runs(name, rows, tmp_path):
    for split in ("train", "extra", "validation"):
        write_lines(tmp_path / f"{split}.jsonl", rows)
    shipped.main([name, str(tmp_path), str(tmp_path / "out"), "--scale", "0.2"])
    assert load_model(tmp_path / "out" / name)[0].config.provenance["language"] == name[-2:]


@pytest.mark.parametrize(("language", "lent"), [("zh", 1), ("en", 0)])
def test_only_the_chinese_broad_stage_learns_from_uncut_leads(language, lent):
    lead = "The Orla yard is a small yard that has built ferries for the islands since 1901."
    broad, focused = stage_records(RECORDS[:1], [RECORDS[1] | {"summary": "", "lead": [lead]}], language, 0)
    assert list(broad["summary"]).count(lead) == lent
    assert set(focused["summary"]) == {RECORDS[0]["summary"]}


def test_a_leading_date_moves_out_of_the_text():
    texts = ["On May 4, 1961, the bridge opened.", "1961年5月，大桥通车。", "In 1961 and 1962 it froze."]
    moved = [tuple(move_date_apart({"date": "1961", "text": text}).values()) for text in texts]
    assert moved == [("1961-05-04", "The bridge opened."), ("1961-05", "大桥通车。"), ("1961", texts[2])]
