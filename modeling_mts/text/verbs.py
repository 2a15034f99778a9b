"""Enough about English verbs to see whether a clause is whole. A verb that is missing here only prevents a cut."""

import re

AUXILIARIES = frozenset("is are was were has have had will would can could may might must should does did".split())
IRREGULAR_PAST = frozenset(
    """arose awoke beat became began bore bought broke brought built burnt came caught chose cut dealt drew drove fell
    felt fled flew forgot fought found froze gave got grew held hid hit hung kept knew laid lay led left lent lost made
    meant met oversaw overtook overthrew paid put quit ran rang rebuilt rode rose said sang sank sat saw sent set shot
    shut slid sold sought spent split spoke spread stole stood struck swam swept swore taught thought threw told took
    undertook underwent upheld went withdrew woke won wore wrote""".split()
)
# Headlines and news timelines use the present. These are seldom plural nouns.
PRESENT = frozenset(
    """accepts accuses acknowledges adds admits adopts agrees allows announces apologises apologizes appears appoints
    approves argues arrives asks attends becomes begins brings buys calls closes comes completes concludes condemns
    confirms consists contains continues creates decides declares defends delivers denies describes destroys dies
    discovers dismisses elects emerges enters establishes expands explodes extends fails falls files finds fires flees
    follows gets gives goes grows hears hits holds imposes includes indicates insists introduces invades joins keeps
    kills launches leads leaves loses makes marries meets opens operates passes pays pleads pledges promises proposes
    provides publishes puts raises reaches receives refuses rejects releases remains removes replaces resigns resumes
    retires returns reveals rises runs says sees seizes sells sends serves sets signs sinks speaks starts steps submits
    suffers suggests suspends takes tells testifies threatens travels tries turns unveils urges visits votes vows warns
    wins withdraws writes""".split()
)
NOT_PAST = frozenset("red bed need speed seed feed breed creed hundred sacred indeed naked aged exceed proceed".split())
NOT_PARTICIPLES = frozenset("during spring king thing something nothing morning evening string ring wing".split())
# After one of these, a word is a noun or an adjective, whatever it looks like.
BEFORE_NOUN = frozenset("the a an his her its their of in on at for by with from to newly most many several".split())


def is_finite(word: str) -> bool:
    past = (
        word.endswith("ed")
        and word.islower()
        and word not in NOT_PAST
        and ("-" not in word or word[:3] in ("co-", "re-"))
    )
    return past or word in AUXILIARIES or word in IRREGULAR_PAST or word in PRESENT


def is_participle(word: str) -> bool:
    return bool(re.fullmatch(r"[a-z]{2,}ing", word)) and word not in NOT_PARTICIPLES
