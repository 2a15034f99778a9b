"""The metrics as `evaluate` and `Seq2SeqTrainer` take them."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from .comparison import Case, case_counts
from .faithfulness import pooled
from .rouge import ROUGE_NAMES

if TYPE_CHECKING:  # `metric_path` needs neither
    from transformers import EvalPrediction

    from mts_tokenization import MTSTokenizer


def metric_path(name: str) -> str:
    """Return what `evaluate.load` takes for "rouge", "faithfulness" or "timeline". They work offline."""
    path = Path(__file__).parent / "modules" / f"mts_{name}.py"
    if not path.exists():
        raise ValueError(f"there is no metric {name!r}: choose rouge, faithfulness or timeline")
    return str(path)


def trainer_metrics(
    tokenizer: "MTSTokenizer", rows: int | None = None
) -> Callable[["EvalPrediction"], dict[str, float]]:
    """Return a `compute_metrics` for `predict_with_generate`: ROUGE F1, and faithfulness if the inputs are included.

    With several processes, pass the size of the evaluation set as `rows`: Seq2SeqTrainer fills its last batch with
    repeats, and they are then left out.
    """

    def compute_metrics(result: "EvalPrediction") -> dict[str, float]:
        predictions, references = (
            tokenizer.batch_decode(ids[:rows], True) for ids in (result.predictions, result.label_ids)
        )
        sources = getattr(result, "inputs", None)
        counts = []
        for i, (prediction, reference) in enumerate(zip(predictions, references, strict=True)):
            timeline = tokenizer.decode_timeline([] if sources is None else sources[i].tolist())
            events = [f"{event['date'] or ''}\t{event['text']}" for event in timeline["events"]]
            counts.append(case_counts(prediction, Case(events, timeline["title"] or "", reference)))
        return {name: value for name, value in pooled(counts).items() if sources is not None or name in ROUGE_NAMES}

    return compute_metrics
