"""Words that change whether a statement holds. Nothing that shortens text may part them from what they govern."""

import re

# These reverse or suspend a claim, so that even dropping a detail can make it false: "did not play [until 1990]".
NEGATION = re.compile(
    r"\b(?:not|no|never|none|nor|neither|nobody|nothing|cannot|without|hardly|barely|rarely|seldom|unable|unless|if"
    r"|whether|except|den(?:y|ies|ied|ying|ial)|refus\w+|declin(?:e|es|ed|ing) to|fail\w* to|reject\w*|ban(?:s|ned)?"
    r"|barred|prohibit\w*|forb[ai]d\w*|prevent\w*|ruled? out|acquitt\w+|provided that|as long as|contingent|subject to"
    r"|pending|instead of|rather than)\b(?!\.\s?\d)|n['’]t\b"
    r"|[不未没沒无無非否勿]|切莫|莫要|拒[绝絕]|禁止|如果|若|倘|除了|除外",
    re.IGNORECASE,
)
# These take back what was said before them.
REVERSAL = re.compile(
    r"\b(?:den(?:y|ies|ied|ial)|alleg(?:es|edly)|false\w*|untrue|hoax|myth|retract\w*|recant\w*|disput(?:es|ed)|debunk\w*"
    r"|disprov\w+|refut\w+|unconfirmed|unverified|unproven|unfounded|baseless|overturn\w*|quashed|annulled|reversed"
    r"|exonerat\w+|acquitt\w+|cleared of|innocent|fabricat\w+|fake[ds]?|forge(?:d|ry)|bogus|turned out|not true)\b"
    r"|否[认認]|不[实實]|[辟闢][谣謠]|澄清|[伪偽]造|捏造|推翻|平反|[无無]罪",
    re.IGNORECASE,
)
# A clause that opens with one of these limits the clause beside it.
CONTRAST = re.compile(r"\b(?:but|although|though|yet|albeit|whereas)\b|[，；](?:但|不[过過]|然而|可是|惟|唯)")
# These say who claims it, how sure it is, or that it was only intended.
HEDGE = re.compile(
    r"\b(?:alleg\w+|claim\w*|report(?:s|ed|edly)|rumou?r\w*|accus\w+|suspect\w*|according|purported\w*|suppos\w+"
    r"|apparent\w*|possibl\w+|probabl\w+|perhaps|(?:un)?likely|presum\w+|reputed\w*|seem\w*|believ\w+|thought|fear\w*"
    r"|sa(?:y|ys|id|ying)|told|tells?|stat(?:ed|ing)|(?-i:states)|wr(?:ote|ites)(?=\W*$)|add(?:s|ed)(?=\W*$)|argu\w+|insist\w*"
    r"|suggest\w*|warn\w*|estimat\w+|speculat\w+|(?-i:may)|might|could|would|should|wrong\w*|incorrect\w*"
    r"|mistaken\w*|erroneous\w*|legend|doubt\w*|boast\w*|invented|cancel\w*|postponed|unsuccessful\w*|withdrawn"
    r"|dismissed|dropped|revoked|rescinded|abandoned"
    r"|plan(?:s|ned|ning)|propos\w+|expect\w*|intend\w*|hop(?:es?|ed|ing)|in theory|at first glance)\b"
    r"|[据據]|[称稱]|表示|[认認][为為]|可能|或[许許]|也[许許]|疑|涉嫌|指控|[传傳][闻聞言说說]|相[传傳]|[谣謠]|[误誤]|[计計][划劃]"
    r"|[预預][计計定]|原定|打算|[拟擬]|取消|撤[回销銷]",
    re.IGNORECASE,
)
# These may bring a truer figure or a later outcome, in words that no list holds.
UPDATE = re.compile(
    r"(?i)\b(?:later|subsequently|eventually|actually|in fact|in the end|only|until|instead)\b|，[后後]|最[终終]"
)
# After these, a further detail may be what makes the claim true: "the first to win it [while in office]".
RANKING = re.compile(
    r"\b(?:first|second|third|only|last|most|least|best|worst|fewest|few|all|every|any|record|\w{3,}est|\d+th)\b"
)
# After a count, a clause without a comma may say what is counted: "14 people died [when the tower fell]".
COUNT = re.compile(
    r"(?i)(?<![\w,.:])(?:(?!(?:1\d|20)\d\d\b)\d[\d,]*|two|three|four|five|six|seven|eight|nine|ten|dozens|hundreds"
    r"|thousands)(?= (?-i:[a-z]))"
)
TOLL = re.compile(
    rf"(?i)\b(?:kill(?:s|ed|ing)|drown(?:s|ed|ing)|loss of) (?:\w+ ){{0,2}}{COUNT.pattern[4:]}"
    rf"|{COUNT.pattern[4:]} (?:\w+ ){{0,2}}(?:dead|die[sd]?|killed|deaths)\b"
)
NARROWING = frozenset("when while where".split())

# The kinds of limit that a paraphrase must keep. Any word of a kind may stand for another.
DENIAL = re.compile(
    r"(?i)\b(?:not(?! only)|no(?!\.? ?\d)|never|none|nor|neither|nobody|nothing|cannot|without|unable|den(?:y|ies|ied"
    r"|ying)|refus(?:e|es|ed|ing)|declin(?:e|es|ed|ing)(?= to)|fail(?:s|ed|ing)?(?= to)|reject(?:s|ed|ing)?|rul(?:e"
    r"|es|ed|ing)(?= out)|instead(?= of)|rather(?= than))\b|n['’]t\b"
)
POSSIBILITY = re.compile(
    r"\b(?:may|might|could|can|would|will|should|possibl[ey]|probabl[ey]|perhaps|maybe|(?:un)?likely|apparent(?:ly)?"
    r"|allegedly|alleged|reportedly|suspect(?:s|ed)|presum\w+|believ\w+|thinks?|thought|fear(?:s|ed)|rumou?r\w*"
    r"|expect(?:s|ed)?|forecasts?|estimat(?:e|es|ed)|(?:plan|intend|hope|aim|agree|promise|threaten|offer|vow|pledge"
    r"|tr[yi]e?|attempt|seek|sought|want|due|set|scheduled)(?:s|n?ed|d|n?ing)?(?=(?: in \w+)? to)"
    r"|(?<=['’])ll|propos(?:e|es|ed|ing)|[Pp]lease|must|to be(?= \w+ed\b)|(?:was|were) to"
    r"|[Aa]t (?:this|that) (?:rate|pace))\b"
)
ATTRIBUTION = re.compile(
    r"(?i)\b(?:sa(?:y|ys|id|ying)|t(?:old|ells?|elling)|claim(?:s|ed|ing)|claim(?= that)|alleg\w+|accus\w+|according"
    r"|report(?:s|ed|edly|ing)|reports?(?= that)|insist\w*|argu(?:e|es|ed|ing)|assert\w*|testif\w+|suggest\w*"
    r"|warn(?:s|ed|ing)?(?= that)|(?:writes|wrote|states|stated)(?= that)|blam(?:e|es|ed|ing))\b"
)
CONDITION = re.compile(
    r"(?i)\b(?:if|unless|provided(?= that| the| it| he| she| they| no)|providing(?= that)|(?:as|so) long as"
    r"|on (?:the )?condition|conditional|contingent|subject to|pending|except(?:ing)?|excluding|apart from|other than"
    r"|save for|barring|only (?:when|once|after))\b"
    r"|前提|[条條]件是|只要|只有|除非|方可|才能|才[会會]|[须須]|有待|尚待|不含|不包括|除[^，。]{1,12}外|[仅僅]限"
)
# These say that something stated before no longer holds. "The first to be stripped of it" does not.
TAKING_BACK = re.compile(
    r"(?i)\b(?:(?<!to be )|(?<=is to be )|(?<=are to be ))"
    r"(?:retract\w+|recant\w*|debunk\w+|disprov\w+|refut\w+|overturn(?:s|ed)|quash(?:es|ed)"
    r"|annul(?:s|led)|voided"
    r"|revers(?:es|ed)|exonerat\w+|acquit(?:s|ted)|cleared of|(?:set|sets) aside|str(?:uck|ikes) down"
    r"|thr(?:own|ew|ows) out|correct(?:s|ed)|revis(?:es|ed)|restat(?:es|ed)|withdr[ae]w[ns]?|rescind(?:s|ed)"
    r"|revok(?:es|ed)|cancel(?:s|l?ed)|call(?:s|ed) off|scrap(?:s|ped)|abandon(?:s|ed)|shelv(?:es|ed)|rul(?:es"
    r"|ed) out|relaps(?:es|ed)|stripp?(?:s|ed) of|turn(?:s|ed) out|hoax|in error|untrue|unfounded|baseless"
    r"|no (?:signs? that|evidence (?:that|of|for))|(?:is|was|were|are|been|be) (?:\w+ly )?"
    r"(?:false|wrong|forged|faked?|fabricated|mistaken|a mistake|a forgery))\b"
    r"|更正|修正[为為]|[辟闢][谣謠]|澄清|推翻|改判|平反|撤[回销銷]|收回|取消|作[废廢]|排除|叫停|[搁擱]置|[终終]止|[复復][发發]"
    r"|不[实實]|[误誤][报報判诊診传傳]|有[误誤]|[伪偽]造|造假|[无無]效|[无無]罪|[实實][为為]|[并並]非"
)
RECOVERY = re.compile(
    r"(?i)\b(?:recover(?:s|ed)|resolved|restored|(?:back|returns?|returned) to (?:normal|baseline)|back (?:up|online)"
    r"|all.clear|in remission|cured|contained|discharged)\b|恢[复復]|康[复復]|痊[愈癒]|出院|扑灭|撲滅"
)
RELAPSE = re.compile(
    r"(?i)\b(?:again|relaps\w+|recur\w*|readmitted|reignit\w+|(?:is|are|came|comes?) back(?! (?:to|up|online))"
    r"|return(?:s|ed)?(?=[.,;]|$))\b|再[次度]|[复復][发發燃]|又"
)
ABOUT_THE_LAST = re.compile(
    r"(?:That|This|So|Or so|These|Those|Such"
    r"|(?:The|That|This) (?:only )?(?:claim|figure|number|account|story|report|source|allegation|estimate|finding)s?)\b"
    r"|[这這此该該]|以上|上述"
)
OF_SOURCES = re.compile(r"(?i)\b(?:sources?|wr(?:ote|ites)|testi\w+|un(?:verified|confirmed|tested|proven))\b")
LEADING_CONDITION = re.compile(rf"(?i)(?:(?:\S+ ){{1,6}}|(?![a-z])\w{{0,4}})(?:{CONDITION.pattern[4:]})")
CORRECTION = re.compile(rf"(?i)\b(?:but|however|although|though|den(?:ies|ied))\b|{TAKING_BACK.pattern[4:]}")


def limits_the_one_before(sentence: str) -> bool:
    """As "That is the maker's own claim" and "It applies only if the bank agrees" do."""
    is_about_it = ABOUT_THE_LAST.match(sentence) and any(one.search(sentence) for one in (HEDGE, NEGATION, OF_SOURCES))
    return bool(is_about_it or TAKING_BACK.search(sentence) or LEADING_CONDITION.match(sentence))


def is_qualified(text: str) -> bool:
    return any(
        pattern.search(text) for pattern in (NEGATION, REVERSAL, CONTRAST, HEDGE, CONDITION, TAKING_BACK, UPDATE)
    )
