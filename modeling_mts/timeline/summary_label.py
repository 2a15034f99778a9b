"""A reference summary whose sentences cite events, as in data/labelled/."""

from collections.abc import Mapping, Sequence

from ..errors import InputError
from ..text.sentences import join_sentences
from .entries import clean
from .events import CitingSentence, Event, SummaryLabel


def read_label(fields: Mapping[str, object]) -> SummaryLabel | None:
    """Other programs have fields of these names too, so a label is known by its shape."""
    sentences, key = fields.get("sentences"), fields.get("key")
    has_sentences = isinstance(sentences, list) and any(isinstance(one, Mapping) for one in sentences)
    if not has_sentences and not (isinstance(key, list) and any(isinstance(fact, list) for fact in key)):
        return None
    facts = [_numbers(fact, "a fact in `key`") for fact in _listed(key, "`key`")]
    if not all(facts):
        raise InputError("a fact in `key` cites no event")
    return {"sentences": list(map(_sentence, _listed(sentences, "`sentences`"))), "key": facts}


def renumbered(label: SummaryLabel, events: Sequence[Event]) -> SummaryLabel:
    """Turn places in the file's list into places in time order."""
    places: dict[int, list[int]] = {}
    for place, event in enumerate(events):
        places.setdefault(event.row - 1, []).append(place)

    def moved(numbers: Sequence[int]) -> list[int]:
        if missing := [number for number in numbers if number not in places]:
            raise InputError(f"the label cites event {missing[0]}, counting from 0, which is missing or has no text")
        return sorted({place for number in numbers for place in places[number]})

    return {
        "sentences": [{"text": one["text"], "events": moved(one["events"])} for one in label["sentences"]],
        "key": list(map(moved, label["key"])),
    }


def label_text(label: SummaryLabel) -> str:
    return join_sentences([one["text"] for one in label["sentences"]])


def _sentence(value: object) -> CitingSentence:
    fields = value if isinstance(value, Mapping) else {}
    if not isinstance(text := fields.get("text"), str) or not clean(text):
        raise InputError("each of `sentences` must be an object with a `text`")
    return {"text": clean(text), "events": _numbers(fields.get("events"), "a sentence's `events`")}


def _numbers(value: object, what: str) -> list[int]:
    listed = _listed(value, what)
    numbers = [one for one in listed if isinstance(one, int) and not isinstance(one, bool)]
    if len(numbers) < len(listed):
        raise InputError(f"{what} must hold whole numbers, not {str(value)[:40]}")
    return numbers


def _listed(value: object, what: str) -> Sequence[object]:
    if not isinstance(value, list | tuple | None):
        raise InputError(f"{what} must be a list, not {str(value)[:40]!r}")
    return value or []
