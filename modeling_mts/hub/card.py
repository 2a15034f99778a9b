"""The model card, made from a model's provenance."""

import hashlib
import html
import json
import re
from collections.abc import Sequence

from huggingface_hub import EvalResult, ModelCardData
from jinja2 import Template

from ..checkpoint import CheckpointModel
from .card_template import CARD
from .provenance import current_facts

CARD_EXAMPLES = {
    "en": [("1921", "The Orla lighthouse was built, replacing a wooden beacon."), ("1988-05", "Its last keeper left.")],
    "zh": [("1921", "青屿灯塔建成，取代了木制航标。"), ("1988-05", "最后一位守塔人离开。")],
}
CARD_SEAL = "\n<!-- Generated {}. Once edited, this card is no longer replaced by a push. -->\n"


def model_card(model: CheckpointModel, name: str, tags: Sequence[str] = ()) -> str:
    facts, config = current_facts(model), model.config
    task = "headline-generation" if config.model_type == "abs" else "timeline-summarization"
    results = _eval_results(facts)
    metadata = ModelCardData(
        library_name="transformers",
        pipeline_tag="summarization",
        license=facts.get("license", "unknown"),
        language=facts.get("language"),
        tags=[task, "custom_code", *(model.model_tags or []), *tags],
        eval_results=results or None,
        model_name=name if results else None,
    )
    backbones = [
        [part, *(as_card_text(str(getattr(config, f"{part}_{fact}"))) for fact in ("name", "revision", "rank"))]
        for part in ("encoder", "writer")
        if config.model_type == "mts-base" and getattr(config, f"{part}_name")
    ]
    text = Template(CARD, trim_blocks=True, keep_trailing_newline=True).render(
        metadata=metadata.to_yaml(),
        name=name,
        heading=as_card_text(name),
        config=config,
        facts=facts,
        data=as_card_text(facts.get("data", "")),
        backbones=backbones,
        size=f"{model.num_parameters() / 1e6:.1f}M",
        example=CARD_EXAMPLES.get(facts.get("language", ""), CARD_EXAMPLES["en"]),
    )
    return _sealed(text)


def is_untouched(card: str) -> bool:
    """Is it just as `model_card` made it?"""
    return card == _sealed(card.rpartition(CARD_SEAL.partition("{")[0])[0])


def as_card_text(text: str) -> str:
    """One line, none of which is HTML or Markdown."""
    line = html.escape(" ".join(text.split()), quote=False)
    return re.sub(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|^[#+-]", r"\\\g<0>", line)


def _sealed(text: str) -> str:
    return text + CARD_SEAL.format(hashlib.sha256(text.encode()).hexdigest()[:8])


def _eval_results(facts: dict[str, str]) -> list[EvalResult]:
    """The fact `results` is JSON: for each file that was measured, its scores by name."""
    return [
        EvalResult("summarization", dataset, dataset, metric, value)
        for dataset, scores in json.loads(facts.get("results", "{}")).items()
        for metric, value in scores.items()
    ]
