"""How headline style makes room, beyond the deletions that any shortening may make."""

import re

from ...text.clauses import RELATIVES, SUBORDINATORS
from ...text.verbs import is_finite, is_participle
from ..cutting.deletions import deletions_from
from ..cutting.outline import LINKS, NEVER_LAST, SOURCE_WORD, Outline

SHORT_FORMS = {  # only those that every reader knows
    "US": r"(?:United States|united states)(?i: of america)?(?i: \((?:usa?|u\.s\.)\))?|U\.S\.|u\.s\.",
    "UK": r"(?:United Kingdom|united kingdom)(?i: \(uk\))?",
    "UN": r"(?:United Nations|united nations)(?i: \(un\))?",
    "EU": r"(?:European Union|european union)(?i: \(eu\))?",
    "%": r"(?<=\d) per ?cent",
}
LONG_FORM = re.compile("|".join(rf"\b({form})(?!\w)" for form in SHORT_FORMS.values()) + r'|"[^"]*"|“[^”]*”')
IDLE_WORDS = re.compile(
    r"(?:was|were|is|are|(?:has|have) been) (?=\w+ed (?:to|as|into|of) )"
    r"|(?:who|which) (?:was|were|is|are) (?=\w+(?:ed|ing) )"
    r"|(?<=\b(?:in|of|on) )(?:its|their|his) (?!(?:own|and|or|behalf|way) )"
    r"|(?<=\bin )the (?:city|town|village) of (?!the )"
    r"|(?i:a total of )"
)


def with_short_forms(sentence: str) -> str:
    """A quotation stays as it was said."""
    short = LONG_FORM.sub(lambda found: [*SHORT_FORMS][found.lastindex - 1] if found.lastindex else found[0], sentence)
    return re.sub(r"(?<=\bU[SN])['’](?= \w)", r"\g<0>s", short)


def outline_of(sentence: str) -> Outline:
    """An opening phrase is known by the capital after its comma, so in lower-cased text that capital is guessed."""
    spans = [found.span() for found in SOURCE_WORD.finditer(sentence)]
    outline = Outline(sentence, spans)
    if outline.subject == 1 and not re.search("[A-Z][a-z]", sentence):
        guessed = Outline(re.sub(r"(?<=, )[a-z]+", lambda found: _as_name(found[0]), sentence), spans)
        if guessed.subject > 1:
            outline.subject, outline.verb, outline.is_plain = guessed.subject, guessed.verb, guessed.is_plain
    return outline


def _as_name(word: str) -> str:
    return word if word in NEVER_LAST or is_finite(word) or is_participle(word) else word.title()


def headline_deletions(outline: Outline, i: int) -> list[int]:
    """ "Man [was] sentenced to death in [the town of] Orla"."""
    stops = deletions_from(outline, i)
    if outline.verb in stops and _may_lose_the_clause(outline, i):
        stops = [j for j in stops if j != outline.verb]
    is_bare = outline.verb - outline.subject <= 2 and outline.lower[outline.subject] not in NEVER_LAST
    if i == 1 and is_bare and outline.words[: outline.subject].count(",") > 1:  # "..., people from Leeds, UK were"
        stops = [j for j in stops if j != outline.subject]
    idle = IDLE_WORDS.match(outline.sentence, outline.spans[i][0])
    if idle and not outline.enclosed[i - 1] and not any(outline.negates[: i + 3]):
        stops.append(i + len(SOURCE_WORD.findall(idle[0])))
    return stops


def _may_lose_the_clause(outline: Outline, i: int) -> bool:
    """The main verb may be a wrong guess. Then the words from i up to it hold its subject, or the real verb."""
    opens_with_phrase = outline.subject == 1 and (outline.lower[1] in LINKS or is_participle(outline.lower[1]))
    earlier = range(outline.subject, outline.verb)
    has_verb = any(outline.is_verb[j] and outline.lower[j - 1] not in RELATIVES for j in earlier)
    has_clause = not (SUBORDINATORS | {"that", "where"}).isdisjoint(outline.lower[i + 1 : outline.verb])
    return not outline.is_plain and (opens_with_phrase or has_verb or has_clause)
