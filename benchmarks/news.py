"""Fit the weights of `news/signs.py` to journalists' timelines, and score them with each topic left out in turn.

    python -m benchmarks.news FOLDER [--fast]

FOLDER holds a folder TOPIC_SOURCE for each set, with articles.jsonl.xz and references.jsonl. As in the papers, the
system is given each reference's span of dates, its number of dates and its mean sentences a date.
"""

import json
import sys
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from modeling_mts.metrics.dated import timeline_scores
from modeling_mts.news.build import TimelineOptions, dates_asked
from modeling_mts.news.entries import Editor
from modeling_mts.news.judging import shipped_judge
from modeling_mts.news.pile import Pile, terms_of
from modeling_mts.news.reading import read_articles
from modeling_mts.news.reports import reports_of
from modeling_mts.news.signs import DATE_WEIGHTS, REPORT_WEIGHTS, date_signs, report_signs

SHRINKING = 0.003
SHARPNESS = 20  # of the preference for reports that share more words with the journalist's entry
SHOWN = ("date", "align+m1_rouge1", "align+m1_rouge2")


class Case(NamedTuple):
    topic: str
    pile: Pile
    dates: list[str]
    reference: dict[str, str]
    sentences: int


def cases_in(folder):
    for source in sorted(folder.iterdir()):
        pile = Pile(reports_of(read_articles(source / "articles.jsonl.xz")))
        for line in (source / "references.jsonl").read_text("utf-8").splitlines():
            events = json.loads(line)["events"]
            reference = {one["date"]: one["text"] for one in events}
            dates = dates_asked(pile, np.zeros(len(pile.reports)), TimelineOptions(min(reference), max(reference)))
            sentences = max(1, round(np.mean([one["sentences"] for one in events])))
            yield Case(source.name.split("_")[0], pile, dates, reference, sentences)


def date_choices(case):
    chosen = np.array([day in case.reference for day in case.dates])
    return [(date_signs(case.pile, case.dates), chosen / chosen.sum())]


def report_choices(case):
    days = [day for day in case.dates if day in case.reference]
    for day in days:
        wanted = set(terms_of(case.reference[day]))
        said = [set(terms_of(case.pile.reports[i].text)) for i in case.pile.on_date[day]]
        overlap = np.array([2 * len(one & wanted) / (len(one) + len(wanted)) for one in said])
        yield report_signs(case.pile, day), softmax(SHARPNESS * overlap) / len(days)


def fitted(names, cases, choices_of):
    """A softmax over each choice's options. Every reference counts the same."""
    choices = [(np.stack([signs[name] for name in names]), share) for one in cases for signs, share in choices_of(one)]

    def loss(weights):
        surprise = -sum(share @ log_softmax(weights @ signs) for signs, share in choices)
        return surprise / len(cases) + SHRINKING * weights @ weights

    return dict(zip(names, minimize(loss, np.zeros(len(names))).x.round(2).tolist(), strict=True))


def weights_for(cases):
    return fitted(DATE_WEIGHTS, cases, date_choices), fitted(REPORT_WEIGHTS, cases, report_choices)


def scores_of(case, weights, judge):
    editor, wanted = Editor(case.pile, np.zeros(len(case.pile.reports)), judge, weights), len(case.reference)
    entries = filter(None, (editor.entry(day, case.sentences, False) for day in editor.ranked(case.dates, wanted)))
    scores = timeline_scores({one.date: one.text for one in islice(entries, wanted)}, [case.reference])
    return [scores[name].f1 for name in SHOWN]


def main(folder, *flags):
    cases, judge, rows = list(cases_in(Path(folder))), None if "--fast" in flags else shipped_judge(), []
    for topic in dict.fromkeys(one.topic for one in cases):
        weights = weights_for([one for one in cases if one.topic != topic])
        rows += [scores_of(one, weights, judge) for one in cases if one.topic == topic]
    print("With its topic left out:", dict(zip(SHOWN, np.mean(rows, 0).round(3).tolist(), strict=True)))
    print("Fitted on all:", *weights_for(cases), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
