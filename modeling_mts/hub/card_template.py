"""The text of a model card. It is a module, and no data file, since it travels with a model's bundled code."""

CARD = """\
{% set base = config.model_type == "mts-base" %}
{% set timelines = config.model_type != "abs" %}
---
{{ metadata }}
---

# {{ heading }}

{% if base %}
MTS (Chen et al. 2019) on pretrained backbones, with {{ size }} weights of its own: turns dated events into a short
summary that is in order and cites them.
{% if config.writer_name %}
It plans which events each sentence tells, writes the sentence, and checks it against those events. A sentence that
fails the check gives way to a quote.
{% else %}
It plans which events to tell, and quotes them with their dates.
{% endif %}

It needs the modeling-mts package.
{% elif timelines %}
MTS (Chen et al. 2019), {{ size }} weights: turns dated events into a short summary that is in order and cites them.
{% else %}
ABS (Rush et al. 2015), {{ size }} weights: turns a sentence into a headline.
{% endif %}

```python
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

model = AutoModelForSeq2SeqLM.from_pretrained({{ name | tojson }}, trust_remote_code=True)
tokenizer = AutoTokenizer.from_pretrained({{ name | tojson }}, trust_remote_code=True)
{% if timelines %}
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

{% if base %}
A plain `generate()` gives the same summary as ids. With `quote=True`, both use only the events' own sentences.

## Backbones

They are frozen, are not part of this checkpoint, and keep their own licences. They download on first use.

| Part | Backbone | Revision | Rank of the adapters |
|---|---|---|---|
{% for part, backbone, revision, rank in backbones %}
| {{ part }} | {{ backbone }} | {{ revision }} | {{ rank }} |
{% endfor %}
{% else %}
**Free decoding says false things.** A plain `generate()` joins the right words wrongly.
{% if timelines %}
`summarize()` only quotes: each sentence is an event's own words, shortened where that is safe.
{% else %}
`headlines()` only deletes words, and keeps names, numbers, negations and hedges whole. Under a cap in bytes it
also writes US, UK, UN, EU and %.
{% endif %}
{% endif %}

## Data and credit

{{ data or "The training data was not recorded." }}

## Scores

{{ facts.scores or "These weights have not been measured. `mts export --measure FILE` adds scores." }}

## Limits

- The output is only as true as the input, and may leave out what matters most, or a later correction.
{% if base and config.writer_name %}
- The check goes by names, numbers, dates, qualifiers and two learned judges. A sentence can pass it and still
  read badly or change the sense, so read a summary against the events that it cites.
- The backbones know English. Text in another language is quoted, and may be badly chosen.
{% else %}
- Shortening goes by word lists, not by a parser, so a cut can still read badly or change the sense.
- The model knows the language and the style of its training data; elsewhere it chooses less well.
{% endif %}
{% if base or config.use_planner %}
- The labels of the shipped planners, and so of any model tuned from one, are model-labelled: a language model wrote the
  summaries and chose the key facts. Scores against such labels measure agreement with that model.
{% endif %}
"""
