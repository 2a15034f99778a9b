"""The dated-timeline metrics as an `evaluate` module."""

import statistics

import datasets
import evaluate

from modeling_mts.metrics import dated

INPUTS = """predictions: timelines, each a list of {"date": ISO 8601, "text": ...}.
references: a list of such timelines for each. normalize: stem and drop stop words, on by default.
measure: "f1", "precision" or "recall"."""
Entries = list[dict[str, str]]


class MtsTimeline(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        timeline = [{"date": datasets.Value("string"), "text": datasets.Value("string")}]
        features = datasets.Features({"predictions": timeline, "references": [timeline]})
        description = "Date F1, and concat, agreement and alignment ROUGE (Martschat and Markert 2017)."
        return evaluate.MetricInfo(description=description, citation="", inputs_description=INPUTS, features=features)

    def _compute(
        self, predictions: list[Entries], references: list[list[Entries]], normalize: bool = True, measure: str = "f1"
    ) -> dict[str, float]:
        pairs = zip(predictions, references, strict=True)
        scores = [
            dated.timeline_scores(_by_date(ours), list(map(_by_date, theirs)), normalize) for ours, theirs in pairs
        ]
        return {name: statistics.fmean(getattr(one[name], measure) for one in scores) for name in scores[0]}


def _by_date(entries: Entries) -> dict[str, list[str]]:
    timeline: dict[str, list[str]] = {}
    for entry in entries:
        timeline.setdefault(entry["date"], []).append(entry["text"])
    return timeline
