"""ROUGE as an `evaluate` module."""

import statistics

import datasets
import evaluate

from modeling_mts.metrics import rouge

INPUTS = """predictions: texts. references: a text, or a list of texts, for each.
chinese: "character" or "word". stemming: Porter's, on by default.
measure: "f1", "precision" or "recall". max_bytes: cut every text first; DUC is measure="recall", max_bytes=75."""


class MtsRouge(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        forms = [datasets.Features({"predictions": text, "references": one}) for one in (datasets.Sequence(text), text)]
        description = "Mean ROUGE-1, -2 and -L for English and Chinese."
        return evaluate.MetricInfo(description=description, citation="", inputs_description=INPUTS, features=forms)

    def _compute(
        self,
        predictions: list[str],
        references: list[str | list[str]],
        measure: str = "f1",
        chinese: str = "character",
        stemming: bool = True,
        max_bytes: int | None = None,
    ) -> dict[str, float]:
        pairs = zip(predictions, references, strict=True)
        scores = [rouge.rouge_scores(*pair, chinese, stemming, max_bytes) for pair in pairs]
        return {name: statistics.fmean(getattr(one[name], measure) for one in scores) for name in rouge.ROUGE_NAMES}
