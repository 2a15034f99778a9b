"""What a candidate is worth: the words that it is expected to share with a good summary, for each word spent."""

from collections import Counter

from .candidates import Candidate
from .subjects import TITLE_TOPIC

Said = Counter[str | tuple[str, ...]]  # the words, pairs and runs that the summary holds so far

# Set on the English validation timelines.
PAIR_WEIGHT, TRIPLE_WEIGHT = 1.0, 3.0
SHORTENED_SHARE, SHORTENED_BONUS = 0.88, 1.28
ON_TITLE_BONUS = 1.15
DAMAGED_PENALTY, LOST_YEAR_PENALTY = 0.7, 0.85
LONG_SENTENCE = 35  # words; past this, a sentence is hard to read


def merit_of(form: Candidate, said: Said) -> float:
    source, size = form.source, max(len(form.words), 1)
    merit = _expected_matches(form, said) / (size + 1)
    merit *= min(1, LONG_SENTENCE * (1 + source.is_chinese) / size) ** 0.5
    merit *= SHORTENED_BONUS if size < SHORTENED_SHARE * len(source.words) else 1
    merit *= ON_TITLE_BONUS if source.subject.topic == TITLE_TOPIC else 1
    merit *= LOST_YEAR_PENALTY if form.lost_its_year else 1
    return merit * (DAMAGED_PENALTY if source.is_damaged else 1)


def _expected_matches(form: Candidate, said: Said) -> float:
    """Of words, pairs and triples. A word's second use counts less, and a pair's not at all."""
    total, before = 0.0, ""
    uses: dict[str, int] = {}
    for text, _, (alone, paired, tripled) in form.words:
        uses[text] = times = uses.get(text, said.get(text, 0)) + 1
        total += alone**times
        if before and (before, text) not in said:
            total += PAIR_WEIGHT * paired + TRIPLE_WEIGHT * tripled
        before = text
    return total
