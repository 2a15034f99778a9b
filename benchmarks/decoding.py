"""Decoding speed, against pretrained peers and against itself."""

import tempfile

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from modeling_mts import pipeline
from modeling_mts.hub.loading import load_model

from .timing import row, seconds

BEAMS, OUTPUT_TOKENS = 4, 60
BART, T5 = "facebook/bart-large-cnn", "google/flan-t5-small"
BART_TIMELINES, T5_TIMELINES, T5_HEADLINES = 3, 20, 30


def flat(record):
    return " ".join([f"{record['title']}.", *(event["text"] for event in record["events"])])


@torch.inference_mode()
def generate(model, tokenizer, inputs, length=OUTPUT_TOKENS, **encoding):
    for one in inputs:
        batch = tokenizer(one, return_tensors="pt", **encoding)
        model.generate(
            **batch, num_beams=BEAMS, min_new_tokens=length, max_new_tokens=length, max_length=None, min_length=None
        )


def peer(name):
    return AutoModelForSeq2SeqLM.from_pretrained(name), AutoTokenizer.from_pretrained(name)


def as_shipped(records):
    """Each writes the summary that it would by default, of its own length."""
    model, tokenizer = peer(BART)
    generate(model, tokenizer, ["Warm up."], 2)
    batches = [tokenizer(flat(one), truncation=True, max_length=1024, return_tensors="pt") for one in records]
    theirs = sum(seconds(model.generate, **batch) for batch in batches) / len(records)
    for name, summarize in (("The default", pipeline()), ("`--fast`", pipeline(fast=True))):
        summarize("1921: The ferry begins to run.\n2015: It switches to batteries.")
        mine = sum(seconds(summarize, one) for one in records) / len(records)
        row(f"{name}, one summary", f"{mine:.3f} s", f"BART-large, {theirs:.1f} s", f"{theirs / mine:.1f}x")


def against_stock(records):
    """The same weights in fp32, searched by `generate()`."""
    times = []
    for int8 in (True, False):
        model, tokenizer = load_model("mts-en-base", int8=int8)
        model.summarize(tokenizer, [["The ferry begins to run."]])
        times.append(seconds(model.summarize, tokenizer, records) / len(records))
    mine, stock = times
    row("The default, one summary", f"{mine:.1f} s", f"fp32 under `generate()`, {stock:.1f} s", f"{stock / mine:.1f}x")


def one_summary(records):
    import ctranslate2

    ours = load_model("mts-en")
    generate(*ours, records[:2])

    def compare(name, count, theirs):
        mine = seconds(generate, *ours, records[:count] * 3) / 3
        row(
            "One summary through `generate()`",
            f"{mine / count:.3f} s",
            f"{name}, {theirs / count:.2f} s",
            f"{theirs / mine:.1f}x",
        )

    texts, bart = [flat(record) for record in records[:T5_TIMELINES]], peer(BART)
    generate(*bart, ["Warm up."], 2)
    compare(
        "BART-large", BART_TIMELINES, seconds(generate, *bart, texts[:BART_TIMELINES], truncation=True, max_length=1024)
    )
    with tempfile.TemporaryDirectory() as folder:
        ctranslate2.converters.TransformersConverter(T5).convert(folder, quantization="int8", force=True)
        translator = ctranslate2.Translator(folder, intra_threads=torch.get_num_threads())
    pieces = AutoTokenizer.from_pretrained(T5).tokenize

    def translate(texts):
        lengths = {"min_decoding_length": OUTPUT_TOKENS, "max_decoding_length": OUTPUT_TOKENS, "max_input_length": 0}
        for text in texts:
            translator.translate_batch([[*pieces(f"summarize: {text}"), "</s>"]], beam_size=BEAMS, **lengths)

    translate(texts[:1])
    compare("flan-t5-small, CTranslate2 int8", T5_TIMELINES, seconds(translate, texts))


def many_summaries(records):
    summarize, alone = pipeline(fast=True), {}
    summarize(records[:2], free=True)
    for name, free in (("free", True), ("grounded", False)):
        texts = []
        alone[name] = seconds(texts.extend, (summarize(record, free=free)[0] for record in records))
        together = seconds(lambda free=free, texts=texts: texts.extend(summarize(records, free=free)))
        same = sum(a == b for a, b in zip(texts[: len(records)], texts[len(records) :], strict=True))
        what, single = f"Many summaries, {name} (same text: {same} of {len(records)})", len(records) / alone[name]
        row(
            what,
            f"{len(records) / together:.1f} a second",
            f"one at a time, {single:.1f}",
            f"{alone[name] / together:.1f}x",
        )
    grounded, free = (alone[name] / len(records) for name in ("grounded", "free"))
    row("One grounded summary", f"{grounded:.3f} s", f"`--free`, {free:.3f} s", f"{grounded / free:.2f} of the time")


def headlines(sentences):
    model, tokenizer = load_model("abs-en")
    thousand = (sentences * 1000)[:1000]
    ours, t5 = seconds(model.headlines, tokenizer, thousand, num_beams=BEAMS), peer(T5)
    written = model.headlines(tokenizer, sentences[:100])
    length = round(sum(len(t5[1](one)["input_ids"]) for one in written) / len(written))
    prompts = [f"Write a headline: {sentence}" for sentence in sentences[:T5_HEADLINES]]
    generate(*t5, prompts[:1], length)
    theirs = seconds(generate, *t5, prompts, length) / len(prompts) * 1000
    row(
        "1,000 headlines",
        f"{ours:.1f} s",
        f"flan-t5-small, {length} tokens each, {theirs:.0f} s",
        f"{theirs / ours:.0f}x",
    )
