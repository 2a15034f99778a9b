"""`mts evaluate --judge` and `--summaries`, with a judge whose weights are set by hand."""

import io
import json
import shutil

import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import BertConfig, BertForSequenceClassification, BertTokenizer

from modeling_mts.metrics.entailment import EntailmentJudge
from modeling_mts.metrics.premises import premise_in_parts, premise_of
from modeling_mts.timeline.events import Event, Timeline

from ..conftest import EXAMPLES

WINDOW = 48
WORDS = "[PAD] [UNK] [CLS] [SEP] [MASK] bell this is about orla on it rang in 4 march 2021 . :".split()
EVENTS = [  # out of order: a summary's numbers count in time order, where the bell is 1
    {"date": "1990", "text": "The pier was sold."},
    {"date": "1921", "text": "The pier opened."},
    {"date": "1950", "text": "A bell was hung."},
]
LABELLED = {"title": "Orla", "events": EVENTS, "sentences": [{"text": "It opened.", "events": [1]}], "key": [[1]]}


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    """Entailment is all but certain if it reads "bell". Otherwise it is the likeliest label, at only 0.4."""
    folder = tmp_path_factory.mktemp("judge")
    BertTokenizer(vocab={word: i for i, word in enumerate(WORDS)}, model_max_length=WINDOW).save_pretrained(folder)
    sizes = dict(hidden_size=2, intermediate_size=3, num_hidden_layers=1, num_attention_heads=1)
    labels = {0: "neutral", 1: "ENTAILMENT", 2: "not_entailment"}
    model = BertForSequenceClassification(
        BertConfig(vocab_size=len(WORDS), max_position_embeddings=WINDOW, id2label=labels, **sizes)
    )
    for name, weight in model.named_parameters():
        weight.data.fill_(name.endswith("LayerNorm.weight"))
    model.bert.embeddings.word_embeddings.weight.data[WORDS.index("bell")] = torch.tensor([1.0, -1.0])
    attention = model.bert.encoder.layer[0].attention  # even, so the first token gets the mean of all
    for layer in (attention.self.value, attention.output.dense, model.bert.pooler.dense):
        layer.weight.data = torch.eye(2)
    model.classifier.weight.data[1, 0] = 9
    model.classifier.bias.data = torch.tensor([0.3, 0.4, 0.3]).log()
    model.save_pretrained(folder)
    return folder


def summary(name, *citations):
    sentences = [{"text": "It opened.", "events": cited} for cited in citations]
    return {"id": name, "title": "Orla", "summary": " ".join(one["text"] for one in sentences), "sentences": sentences}


def written(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def timelines(tmp_path):
    return written(tmp_path / "timelines.jsonl", [LABELLED | {"id": name} for name in "ab"])


@pytest.fixture
def no_summarizing(monkeypatch):
    monkeypatch.delattr("modeling_mts.metrics.evaluation.summarize_stream")


def test_the_share_pools_the_sentences_and_resamples_the_timelines(mts, judge, timelines, tmp_path, no_summarizing):
    """1 of 4 and 1 of 1. A quarter of the samples hold the first timeline twice, and a quarter the second."""
    file = written(tmp_path / "said.jsonl", [summary("a", [0], [1], [2], [0, 2]), summary("b", [0, 1, 2])])
    command = ["evaluate", timelines, "--summaries", file, "--judge", judge]
    code, out, err = mts(*command, "--format", "json")
    report = json.loads(out)
    assert (code, err) == (0, "") and f"|judge:{judge}|" in report["signature"]
    assert report["systems"]["model"]["entailed"] == {"value": 2 / 5, "low": 1 / 4, "high": 1}
    assert report["systems"]["model"]["rouge1"]["value"] == pytest.approx((2 / 5 + 1) / 2)  # against the label
    (row,) = (line for line in mts(*command).out.splitlines() if line.startswith("| entailed"))
    assert [cell.strip() for cell in row.split("|")[2:-1]] == ["40.0 (25.0 to 100.0)", "", ""]


def test_stored_summaries_score_as_the_model_that_printed_them(mts, judge, timelines, monkeypatch):
    flags, scoring = ["--fast", "--sentences", 3], ["--judge", judge, "--format", "json"]
    printed = mts("summarize", timelines, *flags, "--format", "json").out
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(printed.encode())))
    stored, fresh = (
        json.loads(mts("evaluate", timelines, *how, *scoring).out) for how in (["--summaries", "-"], flags)
    )
    assert stored["systems"] == fresh["systems"] and fresh["systems"]["model"]["entailed"]["value"] == 1 / 3
    assert stored["signature"].startswith("n:2|decoding:stored|")


def test_nothing_is_judged_unless_a_judge_is_named(mts, timelines, tmp_path):
    file = written(tmp_path / "said.jsonl", [summary("a", [1]), summary("b")])
    out = mts("evaluate", timelines, "--summaries", file).out
    assert "rouge1" in out and "entailed" not in out and "judge" not in out


def test_the_judge_reads_the_premise_and_then_the_sentence_with_their_dates_in_words(judge):
    loaded, read = EntailmentJudge(str(judge)), []
    loaded.model.bert.embeddings.word_embeddings.register_forward_pre_hook(lambda _, ids: read.extend(ids[0][0]))
    timeline = Timeline(None, "Orla", [Event("1921", "A bell.", 1), Event("2021-03-04", "It rang", 2)])
    assert loaded.counts(timeline, [{"text": "It rang in 2021-03.", "events": [1]}]) == {"entailed": (0, 1)}
    assert " ".join(WORDS[i] for i in read) == (
        "[CLS] this is about orla . on 4 march 2021 : it rang . [SEP] it rang in march 2021 . [SEP]"
    )


@pytest.mark.parametrize(
    ("title", "date", "text", "premise"),
    [
        (None, None, "It rang!", "It rang!"),
        (None, "1921", "It rang in 1921.", "It rang in 1921."),
        (None, "2021-03", "It is due on 2022-01-09.", "On March 2021: It is due on 9 January 2022."),
        (None, "2021-03-04T09:05:30+01:00", "It rang.", "On 09:05:30 UTC+01:00, 4 March 2021: It rang."),
        ("茶社", "2021-03-04T09:05", "开业", "关于茶社。 2021年3月4日09:05：开业。"),
    ],
)
def test_the_wording_of_a_premise_stays(title, date, text, premise):
    assert premise_of(title, [Event(date, text, 1)], chinese=not text.isascii()) == premise


def test_the_parts_of_a_long_premise_overlap_and_each_has_the_title_and_its_dates():
    events = [Event("1921", "a b c d e f g h i j.", 1), Event("1950", "k l m n o p.", 2)]
    assert premise_in_parts("Orla", events, False, lambda part: len(part) < 60) == [
        "This is about Orla. On 1921: a b c d e f g h i.",
        "This is about Orla. On 1921: e f g h i j. On 1950: k l m.",
        "This is about Orla. On 1921: h i j. On 1950: k l m n o p.",
    ]


@pytest.mark.parametrize("states_its_window", [True, False])
def test_what_is_longer_than_the_window_is_never_cut_or_passed_in_silence(judge, tmp_path, states_its_window):
    folder = shutil.copytree(judge, tmp_path / "judge")
    if not states_its_window:
        BertTokenizer(vocab={word: i for i, word in enumerate(WORDS)}).save_pretrained(folder)
    loaded, long = EntailmentJudge(str(folder)), "It rang. " * 100
    texts = [f"A bell. {long}", f"{long}A bell. {long}", f"{long}A bell.", long]
    timeline = Timeline(None, "Orla", [Event("1921", text.strip(), row) for row, text in enumerate(texts)])
    cited = [{"text": "It rang.", "events": [i]} for i in range(4)] + [{"text": texts[0], "events": [0]}]
    assert [loaded.counts(timeline, [one])["entailed"][0] for one in cited] == [1, 1, 1, 0, 0]
    with pytest.warns(UserWarning) as caught:
        loaded.warn_of_long_texts()
    in_parts, unread = (str(one.message) for one in caught)
    assert in_parts.endswith("parts of their events: 4") and "not entailed" in unread and unread.endswith(": 1")


def test_the_command_tells_of_a_long_premise(mts, judge, tmp_path):
    timelines = written(tmp_path / "in.jsonl", [{"title": "Orla", "events": ["It rang " * 50], "summary": "It rang."}])
    file = written(tmp_path / "said.jsonl", [summary(None, [0])])
    code, _, err = mts("evaluate", timelines, "--summaries", file, "--judge", judge)
    assert code == 0 and err.startswith(f"mts: warning: the judge reads {WINDOW} tokens")


def relabelled(folder):
    config = folder / "config.json"
    config.write_text(config.read_text().replace("ENTAILMENT", "positive"))


def headless(folder):
    file = folder / "model.safetensors"
    save_file({name: x for name, x in load_file(file).items() if "classifier" not in name}, file, {"format": "pt"})


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (relabelled, "label for entailment among others, and has neutral, positive, not_entailment"),
        (headless, "it lacks classifier.bias"),
        (lambda folder: [path.unlink() for path in folder.glob("tokenizer*")], "tokenizer"),
        (lambda folder: (folder / "model.safetensors").write_text("cut short"), "header"),
        (lambda folder: (folder / "config.json").unlink(), "config.json"),
    ],
    ids=["labels", "head", "tokenizer", "weights", "config"],
)
def test_a_model_that_cannot_judge_is_refused_first(mts, judge, timelines, tmp_path, no_summarizing, damage, cause):
    damage(folder := shutil.copytree(judge, tmp_path / "judge"))
    code, out, err = mts("evaluate", timelines, "--fast", "--judge", folder)
    assert (code, out) == (2, "") and cause in err.partition(f"mts: cannot use {folder} as a judge: ")[2]


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ([], "the number of summaries is 1, and of timelines 2"),
        ([summary("b", [0])] * 3, "the number of summaries is 4, and of timelines 2"),
        ([summary("c", [0])], "row 2: its id is 'c', but that of timeline 2 is 'b'"),
        ([summary("b", [0]) | {"title": "Sund"}], "row 2: its title is 'Sund', but that of timeline 2 is 'Orla'"),
        ([summary("b", [3])], "row 2: a sentence cites [3], but must cite some of the events 0 to 2"),
        ([summary("b", [-1])], "row 2: a sentence cites [-1]"),
        ([summary("b", [])], "row 2: a sentence cites []"),
        ([summary("b", ["0"])], "row 2: a sentence's `events` must hold whole numbers"),
        ([summary("b") | {"summary": "It opened."}], "row 2: expected `summary` and `sentences`"),
        (["It opened."], "row 2: expected `summary` and `sentences`"),
    ],
)
def test_summaries_of_other_input_are_refused_before_judging(mts, judge, timelines, tmp_path, monkeypatch, rest, cause):
    monkeypatch.delattr(EntailmentJudge, "counts")
    file = written(tmp_path / "said.jsonl", [summary("a", [0]), *rest])
    code, out, err = mts("evaluate", timelines, "--summaries", file, "--judge", judge)
    assert (code, out) == (2, "") and err.startswith(f"mts: {file}: {cause}")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["in.jsonl", "--summaries", "said.jsonl", "--fast", "--words", 9], "takes no --fast or --words"),
        (["in.jsonl", "--summaries", "said.jsonl", "--output", "./said.jsonl"], "name another --output"),
        (["-", "--summaries", "-"], "cannot both come from standard input"),
        ([EXAMPLES / "summaries.jsonl", "--summaries", "absent.jsonl"], "absent.jsonl: No such file"),
        (["in.jsonl", "--model", "abs-en", "--judge", "."], "--judge does not apply to headlines"),
    ],
)
def test_flags_that_cannot_work_are_refused(mts, arguments, cause):
    code, out, err = mts("evaluate", *arguments)
    assert (code, out) == (2, "") and cause in err
