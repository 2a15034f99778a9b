"""The model card. Its facts live in `config.provenance`, so they follow the model wherever it is saved."""

import hashlib
from typing import Any

from jinja2 import Template

CARD = """---
library_name: transformers
license: {{ facts.license or "unknown" }}
{% if facts.language %}
language: {{ facts.language }}
{% endif %}
tags: [{{ "timeline-summarization" if mts else "headline-generation" }}, custom_code]
---

# {{ name }}

{% if mts %}
MTS (Chen et al. 2019), {{ size }} weights: turns dated events into a short summary that is in order and cites them.
{% else %}
ABS (Rush et al. 2015), {{ size }} weights: turns a sentence into a headline.
{% endif %}

```python
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

model = AutoModelForSeq2SeqLM.from_pretrained("{{ name }}", trust_remote_code=True)
tokenizer = AutoTokenizer.from_pretrained("{{ name }}", trust_remote_code=True)
{% if mts %}
events = [
{% for date, text in example %}
    {"date": "{{ date }}", "text": "{{ text }}"},
{% endfor %}
]
print(model.summarize(tokenizer, [events])[0]["summary_text"])
{% else %}
print(model.headlines(tokenizer, ["The city council has approved a new tram line to the harbour after a long debate."]))
{% endif %}
```

With the modeling-mts package installed, call `modeling_mts.register()` and leave out `trust_remote_code`.

**Free decoding says false things.** A plain `generate()` joins the right words wrongly.
{% if mts %}
`summarize()` is grounded: each sentence is an event's own words, shortened where that is safe.
{% else %}
`headlines()` only deletes words, and keeps names, numbers, negations and hedges whole.
{% endif %}

## Data and credit

{{ facts.data or "The training data was not recorded." }}
{% if changed %}
These weights have been trained further since, on data that was not recorded.
{% endif %}

## Scores

{% if facts.scores and not changed %}
{{ facts.scores }}
{% else %}
These weights have not been measured. `mts export --measure FILE` adds scores.
{% endif %}

## Limits

- The output is only as true as the input, and may leave out what matters most, or a later correction.
- Shortening goes by word lists, not by a parser, so a cut can still read badly or change the sense.
- The model knows the language and the style of its training data; elsewhere it chooses less well.
"""
EXAMPLES = {
    "en": [("1921", "The Orla lighthouse was built, replacing a wooden beacon."), ("1988-05", "Its last keeper left.")],
    "zh": [("1921", "青屿灯塔建成，取代了木制航标。"), ("1988-05", "最后一位守塔人离开。")],
}


def fingerprint(model: Any) -> str:
    digest = hashlib.sha256(str(getattr(model.config, "feature_weights", None)).encode())
    for _, weight in sorted(model.state_dict().items()):
        digest.update(weight.detach().float().cpu().numpy().tobytes())
    return digest.hexdigest()[:16]


def record_provenance(model: Any, **facts: str | None) -> None:
    """Set `data`, `license`, `language` or `scores` for the weights as they are now. Scores of other weights lapse."""
    known = dict(model.config.provenance or {})
    if known.get("weights") != fingerprint(model):
        known.pop("scores", None)
        if known.get("data") and not facts.get("data"):
            known["data"] += " Trained further since, on data that was not recorded."
    model.config.provenance = (
        known | {name: fact for name, fact in facts.items() if fact} | {"weights": fingerprint(model)}
    )


def model_card(model: Any, name: str) -> str:
    facts = model.config.provenance or {}
    return Template(CARD, trim_blocks=True, keep_trailing_newline=True).render(
        name=name,
        facts=facts,
        mts=model.config.model_type == "mts",
        size=f"{model.num_parameters() / 1e6:.1f}M",
        changed=bool(facts) and facts.get("weights") != fingerprint(model),
        example=EXAMPLES.get(facts.get("language", ""), EXAMPLES["en"]),
    )
