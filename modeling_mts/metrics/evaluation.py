"""A model beside its baselines on a file with reference summaries."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, TypedDict, Unpack

from tqdm import tqdm

from mts_tokenization import MTSTokenizer
from mts_tokenization.date_phrases import date_phrase

from ..abs.modeling import ABSForConditionalGeneration
from ..errors import InputError
from ..summarize.stream import ModelFor, summarize_stream
from ..summarize.summary import Summary
from ..text.sentences import split_sentences
from ..text.words import is_chinese
from ..timeline.events import CitingSentence, Event, Timeline
from .baselines import lead, text_rank
from .comparison import Case, Estimate, case_counts, estimates, signature
from .entailment import EntailmentJudge
from .faithfulness import Counts
from .rouge import ROUGE_NAMES, rouge_scores
from .stored import Prediction, stored_predictions
from .treebank import in_treebank_form

DUC_BYTES = 75


class Decoding(TypedDict, total=False):
    free: bool
    quote: bool
    sentences: int | None
    words: int | None


class Comparison(NamedTuple):
    systems: dict[str, dict[str, Estimate]]
    signature: str

    def rouge(self) -> dict[str, float]:
        """The model's, in percent."""
        return {name: round(100 * self.systems["model"][name].value, 1) for name in ROUGE_NAMES}

    def table(self) -> str:
        """In Markdown, as percentages with their 95% intervals."""
        rows = [["", *self.systems], ["---"] * (len(self.systems) + 1)]
        for name in self.systems["model"]:
            rows.append([name, *(_cell(one.get(name)) for one in self.systems.values())])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows]
        return "\n".join([*lines, "", f"`{self.signature}`"])


def compare_summaries(
    timelines: Iterable[Timeline],
    model_for: ModelFor,
    chinese: str = "character",
    judge: EntailmentJudge | None = None,
    **decoding: Unpack[Decoding],
) -> Comparison:
    summaries = summarize_stream(map(_with_reference, enumerate(timelines, 1)), model_for, **decoding)
    mode = ",".join(f"{name}={value}" for name, value in decoding.items() if value) or "grounded"
    return _compare(map(_as_prediction, summaries), mode, chinese, judge)


def compare_stored(
    timelines: Iterable[Timeline], path: str, chinese: str = "character", judge: EntailmentJudge | None = None
) -> Comparison:
    """Score the summaries in a file. A judge is slow, so all of the file is checked before it starts."""
    predictions = stored_predictions(path, map(_with_reference, enumerate(timelines, 1)))
    return _compare(list(predictions) if judge else predictions, "stored", chinese, judge)


def compare_headlines(
    pairs: Iterable[dict[str, str]],
    model: ABSForConditionalGeneration,
    tokenizer: MTSTokenizer,
    mode: str = "safe",
    words: int | None = None,
) -> Comparison:
    cases = [Case([pair["text"]], "", pair["summary"]) for pair in pairs]
    if not cases:
        raise InputError("there are no sentences to evaluate")
    sentences = [case.events[0] for case in cases]
    texts = {
        "model": model.headlines(tokenizer, sentences, mode=mode, words=words),
        "first 10 words": [" ".join(one.split()[:10]) for one in sentences],
    }
    systems = {name: estimates(list(map(case_counts, written, cases))) for name, written in texts.items()}
    return Comparison(systems, signature(len(cases), mode))


def compare_as_duc(
    pairs: Iterable[dict[str, str]], model: ABSForConditionalGeneration, tokenizer: MTSTokenizer, mode: str
) -> Comparison:
    """By the ABS paper's protocol: lower-cased, tokenized input, and ROUGE recall on the first 75 bytes."""
    rows = [(in_treebank_form(pair["text"]), in_treebank_form(pair["summary"])) for pair in pairs]
    if not rows:
        raise InputError("there are no sentences to evaluate")
    sentences, references = zip(*rows, strict=True)
    written = model.headlines(tokenizer, sentences, mode=mode, max_bytes=DUC_BYTES)
    systems = {}
    for name, texts in {"model": written, f"first {DUC_BYTES} characters": sentences}.items():
        scores = (rouge_scores(*pair, max_bytes=DUC_BYTES) for pair in zip(texts, references, strict=True))
        systems[name] = estimates([{kind: (one.recall, 1) for kind, one in row.items()} for row in scores])
    return Comparison(systems, signature(len(rows), mode, rouge=f"recall,{DUC_BYTES}bytes,lower,treebank"))


def _compare(predictions: Iterable[Prediction], mode: str, chinese: str, judge: EntailmentJudge | None) -> Comparison:
    """The baselines quote whole sentences, so only the model is judged."""
    counts: dict[str, list[Counts]] = defaultdict(list)
    for timeline, text, sentences, event_texts in tqdm(predictions, "Evaluating", unit=" timelines", disable=None):
        case = Case(list(map(_dated_text, timeline.events)), timeline.title or "", timeline.summary or "")
        judged = judge.counts(timeline, sentences) if judge else {}
        counts["model"].append(case_counts(text, case, chinese) | judged)
        quotable = [sentence for event in event_texts for sentence in split_sentences(event)]
        for system, choose in (("Lead-3", lead), ("TextRank", text_rank)):
            counts[system].append(case_counts(" ".join(choose(quotable)), case, chinese))
    if judge:
        judge.warn_of_long_texts()
    systems = {system: estimates(cases) for system, cases in counts.items()}
    return Comparison(systems, signature(len(counts["model"]), mode, chinese, judge=judge.name if judge else None))


def _as_prediction(summary: Summary) -> Prediction:
    sentences = [CitingSentence(text=one.text, events=one.events) for one in summary.sentences]
    return Prediction(summary.timeline, summary.text, sentences, summary.texts)


def _cell(estimate: Estimate | None) -> str:
    return "{:.1f} ({:.1f} to {:.1f})".format(*(100 * share for share in estimate)) if estimate else ""


def _with_reference(numbered: tuple[int, Timeline]) -> Timeline:
    if not numbered[1].summary:
        raise InputError(f"timeline {numbered[0]} has no reference summary (see --summary-column)")
    return numbered[1]


def _dated_text(event: Event) -> str:
    return f"{date_phrase(event.date, event.text, is_chinese(event.text)) if event.date else ''}\t{event.text}"
