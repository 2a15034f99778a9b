"""A model's scores on the validation records, before and after training."""

from collections.abc import Mapping

from datasets import Dataset

from ..metrics.evaluation import compare_headlines, compare_summaries
from ..summarize.stream import Loaded
from ..timeline.objects import as_timelines
from ..timeline.options import ReadOptions

MOST_SCORED = 40  # a -base model takes seconds for each


def rouge_on(validation: Dataset, loaded: Loaded) -> dict[str, float]:
    model, tokenizer = loaded
    records = validation[:MOST_SCORED]
    rows = Dataset.from_dict({name: column for name, column in records.items() if name != "label"}).to_list()
    if model.eval().config.model_type == "abs":
        return compare_headlines(rows, model, tokenizer).rouge()
    return compare_summaries(as_timelines(rows, ReadOptions()), lambda language: loaded).rouge()


def side_by_side(start: Mapping[str, float], tuned: Mapping[str, float], records: int) -> str:
    lines = [f"On {min(records, MOST_SCORED)} validation records:", f"{'':8}{'start':>7}{'tuned':>7}"]
    lines += [f"{name:8}{start[name]:7.1f}{tuned[name]:7.1f}" for name in tuned]
    if sum(tuned.values()) < sum(start.values()):
        lines.append("The tuned model got worse than the starting one. Try more records, or a lower --learning-rate.")
    return "\n".join(lines)
