"""Enough about English verbs to see whether a clause is whole. A verb that is missing here only prevents a cut."""

import re

AUXILIARIES = frozenset("is are was were has have had will would can could may might must should does did".split())
IRREGULAR = [  # the plain form, the past, and the past participle if that differs
    forms.split("/")
    for forms in """arise/arose/arisen awake/awoke beat/beat/beaten become/became begin/began/begun
    bear/bore buy/bought break/broke/broken bring/brought build/built burn/burnt burst/burst come/came
    catch/caught choose/chose/chosen cut/cut deal/dealt draw/drew/drawn drive/drove/driven fall/fell/fallen
    feel/felt flee/fled fly/flew/flown forget/forgot/forgotten fight/fought find/found freeze/froze/frozen
    give/gave/given get/got grow/grew/grown hold/held hide/hid/hidden hit/hit hang/hung keep/kept
    know/knew/known lay/laid lie/lay lead/led leave/left lend/lent lose/lost make/made mean/meant meet/met
    oversee/oversaw overtake/overtook overthrow/overthrew pay/paid put/put quit/quit run/ran ring/rang
    rebuild/rebuilt ride/rode rise/rose/risen say/said sing/sang/sung sink/sank/sunk sit/sat see/saw/seen
    send/sent set/set shoot/shot shut/shut slide/slid sell/sold seek/sought spend/spent split/split
    speak/spoke/spoken spread/spread steal/stole/stolen stand/stood strike/struck swim/swam sweep/swept
    swear/swore/sworn teach/taught think/thought throw/threw/thrown tell/told take/took/taken
    undertake/undertook undergo/underwent uphold/upheld go/went/gone withdraw/withdrew/withdrawn wake/woke
    win/won wear/wore/worn write/wrote/written""".split()
]
IRREGULAR_PAST = frozenset(forms[1] for forms in IRREGULAR)
IRREGULAR_BASES = {form: forms[0] for forms in IRREGULAR for form in forms[1:]}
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
