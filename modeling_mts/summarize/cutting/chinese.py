"""Where a Chinese sentence may stop: after a whole clause."""

import re

from ...text.qualifiers import NEGATION
from ...text.sentences import is_balanced

CHINESE_BRACKET = re.compile(r"（[^（）]*）|\([^()]*\)")
# A clause like these only prepares for the next.
PREPARES = re.compile(
    r"(?:[后後时時前中间間下起来來初底末际際里裡上外内內年月日号號代的是说說道出为為示布佈]|左右|[开開]始|以降|\d|[决決]定|[发發][现現])$"
    r"|^(?:\d+年[\d月日]*)?[他她其]?(?:因|由[于於]|[虽雖]|[尽儘]管|即使|只[要有]|[为為]了?|[随隨][着著]|[当當](?!选|選)|作[为為]|[经經][过過]|通[过過]|[鉴鑑][于於]|按照|依照|[对對][于於]|不[仅僅但]|既|一方面)"
    r"|(?:由[于於]|因[为為])[^而]*$"
)
# After one of these the main clause is still to come, perhaps several clauses on.
AWAITS = re.compile(r"[虽雖]然|[尽儘]管|即使|直到|不[仅僅但]|只有|之所以|[根依][据據]")
PREDICATE = re.compile(
    r"[任获獲得成立建生逝世入出演是为為有被改开開启啟通举舉行发發布推设設迁遷毕畢选選升调調担擔参參加签簽订訂完创創办辦退赢贏夺奪列拆停并併访訪授就至到了]"
)
# A verb in a title, or after a closing 的, is a noun.
NOUN_PHRASE = re.compile(r"《[^《》]*》|的[^的]{0,5}$")
SHORTEST_CHINESE_CLAUSE = 10


def chinese_ends(sentence: str) -> list[int]:
    ends = []
    for clause in re.finditer(r"([^，；]+)[，；]", sentence):
        head = sentence[: clause.end(1)]
        whole = PREDICATE.search(NOUN_PHRASE.sub("", clause[1])) and not PREPARES.search(
            CHINESE_BRACKET.sub("", clause[1])
        )
        is_open = NEGATION.search(head) or AWAITS.search(head)
        if len(head) >= SHORTEST_CHINESE_CLAUSE and is_balanced(head) and whole and not is_open:
            ends.append(clause.end(1))
    return ends
