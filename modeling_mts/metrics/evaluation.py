"""A model beside its baselines on a file with reference summaries."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from tqdm import tqdm

from mts_tokenization.date_phrases import date_phrase

from ..errors import InputError
from ..summarize.stream import ModelFor, summarize_stream
from ..text.sentences import split_sentences
from ..text.words import is_chinese
from ..timeline.events import Event, Timeline
from .baselines import lead, text_rank
from .comparison import Case, Estimate, case_counts, estimates, signature
from .faithfulness import Counts
from .rouge import ROUGE_NAMES, rouge_scores
from .treebank import in_treebank_form

DUC_BYTES = 75


class Comparison(NamedTuple):
    systems: dict[str, dict[str, Estimate]]
    signature: str

    def rouge(self) -> dict[str, float]:
        """The model's, in percent."""
        return {name: round(100 * self.systems["model"][name].value, 1) for name in ROUGE_NAMES}

    def table(self) -> str:
        """In Markdown, as percentages with their 95% intervals."""
        rows = [["", *self.systems], ["---"] * (len(self.systems) + 1)]
        for name in next(iter(self.systems.values())):
            rows.append(
                [
                    name,
                    *(
                        "{:.1f} ({:.1f} to {:.1f})".format(*(100 * x for x in one[name]))
                        for one in self.systems.values()
                    ),
                ]
            )
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows]
        return "\n".join([*lines, "", f"`{self.signature}`"])


def compare_summaries(
    timelines: Iterable[Timeline],
    model_for: ModelFor,
    chinese: str = "character",
    **decoding: Any,
) -> Comparison:
    counts: dict[str, list[Counts]] = defaultdict(list)
    summaries = summarize_stream(map(_with_reference, enumerate(timelines, 1)), model_for, **decoding)
    for summary in tqdm(summaries, "Evaluating", unit=" timelines", disable=None):
        timeline = summary.timeline
        case = Case(list(map(_dated_text, timeline.events)), timeline.title or "", timeline.summary or "")
        sentences = [sentence for text in summary.texts for sentence in split_sentences(text)]
        texts = {"model": summary.text, "Lead-3": " ".join(lead(sentences)), "TextRank": " ".join(text_rank(sentences))}
        for system, text in texts.items():
            counts[system].append(case_counts(text, case, chinese))
    mode = ",".join(f"{name}={value}" for name, value in decoding.items() if value) or "grounded"
    return Comparison(
        {system: estimates(cases) for system, cases in counts.items()}, signature(len(counts["model"]), mode, chinese)
    )


def compare_headlines(pairs: Iterable[dict[str, str]], model: Any, tokenizer: Any, **options: Any) -> Comparison:
    cases = [Case([pair["text"]], "", pair["summary"]) for pair in pairs]
    if not cases:
        raise InputError("there are no sentences to evaluate")
    sentences = [case.events[0] for case in cases]
    texts = {
        "model": model.headlines(tokenizer, sentences, **options),
        "first 10 words": [" ".join(one.split()[:10]) for one in sentences],
    }
    systems = {name: estimates(list(map(case_counts, written, cases))) for name, written in texts.items()}
    return Comparison(systems, signature(len(cases), options.get("mode", "safe")))


def compare_as_duc(pairs: Iterable[dict[str, str]], model: Any, tokenizer: Any, **options: Any) -> Comparison:
    """By the ABS paper's protocol: lower-cased, tokenized input, and ROUGE recall on the first 75 bytes."""
    rows = [(in_treebank_form(pair["text"]), in_treebank_form(pair["summary"])) for pair in pairs]
    if not rows:
        raise InputError("there are no sentences to evaluate")
    sentences, references = zip(*rows, strict=True)
    written = model.headlines(tokenizer, sentences, max_bytes=DUC_BYTES, **options)
    systems = {}
    for name, texts in {"model": written, f"first {DUC_BYTES} characters": sentences}.items():
        scores = (rouge_scores(*pair, max_bytes=DUC_BYTES) for pair in zip(texts, references, strict=True))
        systems[name] = estimates([{kind: (one.recall, 1) for kind, one in row.items()} for row in scores])
    return Comparison(systems, signature(len(rows), options["mode"], rouge=f"recall,{DUC_BYTES}bytes,lower,treebank"))


def _with_reference(numbered: tuple[int, Timeline]) -> Timeline:
    if not numbered[1].summary:
        raise InputError(f"timeline {numbered[0]} has no reference summary (see --summary-column)")
    return numbered[1]


def _dated_text(event: Event) -> str:
    return f"{date_phrase(event.date, event.text, is_chinese(event.text)) if event.date else ''}\t{event.text}"
