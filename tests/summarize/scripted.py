"""Plans by a model that wants what a test tells it to."""

from types import SimpleNamespace

import torch

from modeling_mts.summarize.excerpts import excerpts_of
from modeling_mts.summarize.plan import Plan
from modeling_mts.summarize.quoting.fitting import Quotation
from modeling_mts.summarize.quoting.quoter import Quoter
from modeling_mts.summarize.referents import Referents
from modeling_mts.summarize.request import Request
from modeling_mts.summarize.summary import dates_in_words
from modeling_mts.summarize.wishes import Wishes
from modeling_mts.text.lemmas import parts_of_speech


def plan_of(events, *liked, title="", quotes=True):
    """It picks the excerpts that hold the words `liked`, then stops. An event is a text, or an ISO date and a text."""
    pairs = [(None, one) if isinstance(one, str) else one for one in events]
    excerpts = excerpts_of(dates_in_words(pairs), apart=quotes)
    wanted = [next(one.number for one in excerpts if words in one.text) for words in liked]
    logits = torch.tensor([20.0 - wanted.index(one.number) if one.number in wanted else 0.0 for one in excerpts])
    scales = SimpleNamespace(after=lambda picked: (logits, 9.0 if set(wanted) <= set(picked) else -9.0))
    return Plan(scales, Referents(title, excerpts), Wishes(), quotes)


def quoter_of(referents, kept=None):
    return Quoter(referents, lambda word: bool(parts_of_speech(word)), kept)


def quoted(events, *liked, title="", sentences=None, words=None):
    plan = plan_of(events, *liked, title=title)
    return [one.text for one in Quotation(plan, quoter_of(plan.referents), Request(sentences)).summary(words, 80)]
