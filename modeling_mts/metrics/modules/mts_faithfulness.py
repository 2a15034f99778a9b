"""The faithfulness measures as an `evaluate` module."""

import datasets
import evaluate

from modeling_mts.metrics import faithfulness

INPUTS = """predictions: summaries. references: for each, the texts of its events, with their dates in them.
titles: optionally, a title for each."""


class MtsFaithfulness(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        features = datasets.Features({"predictions": text, "references": datasets.Sequence(text)})
        description = "Invented numbers and names, misplaced dates, order, repeats and copying."
        return evaluate.MetricInfo(description=description, citation="", inputs_description=INPUTS, features=features)

    def _compute(
        self, predictions: list[str], references: list[list[str]], titles: list[str] | None = None
    ) -> dict[str, float]:
        cases = zip(predictions, references, titles or [""] * len(predictions), strict=True)
        return faithfulness.pooled(
            [faithfulness.faithfulness_counts(text, events, title or "") for text, events, title in cases]
        )
