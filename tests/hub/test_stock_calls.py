"""An option of a stock call is honoured or refused by name, by an embedded model and a -base one alike."""

import shutil

import numpy as np
import pytest
import torch
import transformers
from datasets import Dataset
from huggingface_hub import ModelCard
from peft import LoraConfig, PeftModel, get_peft_model
from torch.testing import assert_close
from transformers import DataCollatorForSeq2Seq, Seq2SeqTrainer, Seq2SeqTrainingArguments
from transformers.pipelines.pt_utils import KeyDataset

from modeling_mts import InputError, find_model, pipeline, read_timelines, register
from modeling_mts.hub.loading import load_model

from ..conftest import EXAMPLES, run_python

TASK = "timeline-summarization"
EVENTS = next(read_timelines(EXAMPLES / "lighthouse.csv")).to_dict()["events"]
DOCUMENTS = [f"In 1921 the {one} opened.\nIn 2015 the {one} was sold." for one in ("mill", "quarry", "bakery")]
SUMMARIES = ["The mill opened.", "The quarry, which opened in 1921, was sold in 2015.", "It was sold."]


@pytest.fixture(params=["embedded", "base"])
def folder(request, tiny_base_folder):
    register()
    return find_model("mts-en") if request.param == "embedded" else str(tiny_base_folder)


def generated(folder, **options):
    model, tokenizer = load_model(folder)
    batch = tokenizer(EVENTS, return_tensors="pt")
    return model.generate(**batch, custom_generate=model.grounded(tokenizer), **options)


def test_a_pipeline_runs_the_very_model_that_it_was_given(folder):
    model, tokenizer = load_model(folder)
    summarize = transformers.pipeline(TASK, model=model, tokenizer=tokenizer)
    before = summarize(EVENTS, sentences=2)
    torch.manual_seed(1)
    for weight in model.parameters():
        weight.data.normal_(std=0.3)
    assert summarize(EVENTS, sentences=2) != before


def test_a_pipeline_takes_the_call_on_every_summarizers_card(folder):
    summarize = pipeline(TASK, folder)
    (result,) = summarize(EVENTS, max_length=45, min_length=5, do_sample=False, truncation=True)
    assert 5 <= len(summarize.tokenizer(text_target=result["summary_text"])["input_ids"]) <= 45


def test_a_pipeline_saves_reloads_and_reads_a_key_dataset(folder, tmp_path):
    rows = KeyDataset(Dataset.from_dict({"text": DOCUMENTS}), "text")
    summarize = pipeline(TASK, folder)
    summarize.save_pretrained(tmp_path)
    first, again = ([one["summary_text"] for one in made(rows)] for made in (summarize, pipeline(TASK, str(tmp_path))))
    assert first == again and ["quarry" in text for text in first] == [False, True, False]


def test_a_pipeline_runs_in_its_dtype(folder):
    summarize = pipeline(TASK, folder, dtype=torch.bfloat16)
    assert summarize(EVENTS, sentences=1)[0]["summary_text"] and summarize.model.dtype == torch.bfloat16


@pytest.mark.parametrize("option", [{"num_return_sequences": 2}, {"sentences": 0}, {"bad_words_ids": [[9]]}, {"a": 1}])
def test_a_pipeline_names_what_it_cannot_do(folder, option):
    with pytest.raises(InputError, match=next(iter(option))):
        pipeline(TASK, folder)(EVENTS, **option)


def test_generate_keeps_to_its_lengths_and_form(folder):
    assert generated(folder, max_length=40).shape[1] <= 40 and generated(folder, max_new_tokens=40).shape[1] <= 41
    assert generated(folder, min_new_tokens=150).shape[1] > 150
    assert generated(folder, return_dict_in_generate=True).sequences.equal(generated(folder))
    with pytest.raises(ValueError, match="num_return_sequences"):
        generated(folder, num_return_sequences=2)


def test_free_decoding_ranks_an_asked_length_above_the_stored_ones():
    model, tokenizer = load_model("mts-en")
    batch = tokenizer(EVENTS, return_tensors="pt")
    assert (
        model.generate(**batch, max_length=20).shape[1] <= 20 and model.generate(**batch, min_length=90).shape[1] >= 90
    )


def test_a_stock_trainer_trains_bounds_its_predictions_and_adds_no_settings(folder, tmp_path):
    model, tokenizer = load_model(folder)
    model.save_pretrained(tmp_path / "before")
    rows = Dataset.from_dict({"text": DOCUMENTS, "summary": SUMMARIES}).map(
        lambda batch: tokenizer(batch["text"], text_target=batch["summary"]), batched=True
    )
    assert [tokenizer.decode(row["labels"], skip_special_tokens=True) for row in rows] == SUMMARIES
    settings = dict(max_steps=4, learning_rate=1e-3, predict_with_generate=True, generation_max_length=16, use_cpu=True)
    trainer = Seq2SeqTrainer(
        model, Seq2SeqTrainingArguments(tmp_path, **settings), DataCollatorForSeq2Seq(tokenizer, model), rows, rows
    )
    before = trainer.evaluate()["eval_loss"]
    trainer.train()
    predicted = trainer.predict(rows)
    assert predicted.metrics["test_loss"] < before
    assert ((predicted.predictions >= 0) & (predicted.predictions != tokenizer.pad_token_id)).sum(1).max() <= 16
    model.save_pretrained(tmp_path / "after")
    assert len({(tmp_path / one / "generation_config.json").read_text() for one in ("before", "after")}) == 1


def test_the_tokenizer_takes_the_usual_options():
    tokenizer = load_model("mts-en")[1]
    batch = tokenizer(DOCUMENTS, text_target=SUMMARIES, max_length=8, truncation=True, padding="max_length")
    assert {len(row) for name in ("input_ids", "labels") for row in batch[name]} == {8}
    assert tokenizer(EVENTS, truncation="do_not_truncate", max_length=8) == tokenizer(EVENTS)
    assert "length" in tokenizer(EVENTS, return_length=True) and "length" not in tokenizer(EVENTS, return_length=False)
    ids = list(np.array(tokenizer(text_target=SUMMARIES[0])["input_ids"]))
    assert tokenizer.decode(ids, skip_special_tokens=True) == SUMMARIES[0]
    with pytest.raises(ValueError, match="return_offsets_mapping"):
        tokenizer(EVENTS, return_offsets_mapping=True)


@pytest.mark.parametrize("saved", [None, ["memory"]])
def test_a_lora_adapter_holds_all_that_training_changed(saved, tmp_path):
    model, tokenizer = load_model("mts-en")
    start = model.encoder.memory.global_values.clone()
    tuned = get_peft_model(model, LoraConfig(target_modules=["narrow"], modules_to_save=saved))
    batch = tokenizer(DOCUMENTS, text_target=SUMMARIES, padding=True, return_tensors="pt")
    optimizer = torch.optim.SGD([weight for weight in tuned.parameters() if weight.requires_grad], 0.05)
    for _ in range(2):
        tuned.train()(**batch).loss.backward()
        optimizer.step()
    tuned.save_pretrained(tmp_path)
    again = PeftModel.from_pretrained(load_model("mts-en")[0], tmp_path)
    assert_close(again.eval()(**batch).logits, tuned.eval()(**batch).logits)
    assert again.encoder.memory.global_values.equal(start) == (saved is None)


def test_a_lora_adapter_of_a_base_model_holds_all_that_training_changed(tiny_base_folder, tmp_path):
    model, tokenizer = load_model(tiny_base_folder)
    tuned = get_peft_model(model, LoraConfig(target_modules=["from_text"], task_type="SEQ_2_SEQ_LM"))
    batch = tokenizer(DOCUMENTS, text_target=SUMMARIES, padding=True, return_tensors="pt")
    before = tuned.eval()(**batch).loss
    optimizer = torch.optim.Adam([weight for weight in tuned.parameters() if weight.requires_grad], 0.1)
    for _ in range(2):
        tuned.train()(**batch).loss.backward()
        optimizer.step()
    tuned.save_pretrained(tmp_path)
    again = PeftModel.from_pretrained(load_model(tiny_base_folder)[0], tmp_path)
    assert again.eval()(**batch).loss == tuned.eval()(**batch).loss != before


def test_another_models_tokenizer_is_refused(tmp_path):
    folder = shutil.copytree(find_model("mts-en"), tmp_path / "model")
    shutil.copy(f"{find_model('mts-zh')}/tokenizer.json", folder)
    with pytest.raises(InputError, match="tokenizer does not belong"):
        load_model(folder)


def test_a_card_holds_its_facts_as_text(mts, tmp_path):
    file = shutil.copy(EXAMPLES / "summaries.jsonl", tmp_path / "<img src=x>`.jsonl")
    mts("export", "mts-en", "--output", tmp_path / "out", "--measure", file, "--language", "no", "--data", "<b>*a*")
    card = ModelCard.load(tmp_path / "out/README.md")
    assert (card.data.language, card.data.pipeline_tag, len(card.data.eval_results)) == ("no", "summarization", 3)
    assert "&lt;img src=x&gt;" in card.text and "<img" not in card.text and "<b>" not in card.text


def test_a_push_sends_the_code_and_keeps_a_written_card(folder, hub, tmp_path):
    repositories, environment = hub
    repositories["org/written"] = {"README.md": b"My own notes."}
    program = f"""
import modeling_mts, transformers
modeling_mts.register()
model = transformers.AutoModelForSeq2SeqLM.from_pretrained({folder!r})
model.push_to_hub("org/written")
model.push_to_hub("org/tagged", tags=["ferries"])
model.save_pretrained({str(tmp_path / "saved")!r}, push_to_hub=True, repo_id="org/saved")
"""
    run_python("-c", program, **environment)
    assert repositories["org/written"]["README.md"] == b"My own notes."
    assert "ferries" in ModelCard(repositories["org/tagged"]["README.md"].decode()).data.tags
    assert all(any(name.endswith("_model.py") for name in files) for files in repositories.values())


def test_a_fresh_pipeline_gives_eight_threads_the_results_of_one():
    program = """
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from modeling_mts import pipeline
files, summarize = [Path("examples/teahouse.md"), Path("examples/lighthouse.csv")] * 4, pipeline()
call = lambda file: summarize(file, sentences=1)
print(list(ThreadPoolExecutor(8).map(call, files)) == list(map(call, files[:2])) * 4)
"""
    assert run_python("-c", program) == "True\n"
