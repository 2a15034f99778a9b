"""What a summary of an incident must say: what broke, why, and what fixed it. Wikipedia cannot teach a model that."""

import re
from collections.abc import Sequence

from ...text.qualifiers import NEGATION
from .candidates import SourceSentence

# For each role, cues from the surest to the weakest.
BROKE = [
    r"\b(?:outage|(?:is|was|went|goes|are|were) down|unavailable|unreachable|unresponsive|offline|crash"
    r"|fail(?:ed|s|ing|ure)|(?:error|latency|timeout|5\d\d|5xx)\w*\b.*\b(?:r[io]se|spik|jump|climb|increas|surg|exceed)"
    r"|tim(?:ed|ing|e) out|return\w* (?:HTTP )?5\d\d|stopped|stall|degrad|could not|cannot|can't|unable"
    r"|(?-i:ERROR|FATAL|CRITICAL)|refused|lost|leak|breach|corrupt|tripped|broke)"
    r"|故障|中[断斷]|宕机|崩[溃潰]|不可用|[无無]法|失[败敗]|超[时時]|(?:[错錯][误誤]率|延[迟遲]).*[升涨漲增]",
    r"\b(?:error|fatal|critical|alert|alarm|elevated|slow|drop)|告警|[报報]警|[异異]常",
]
CAUSE = [
    r"\b(?:cause[ds]?\b|traced|culprit|attributed|turned out|stemmed|triggered by)|原因|根因|定位",
    r"\b(?:due to|because|identified|found|discovered|determined|diagnos|noticed|reali[sz]ed)"
    r"|[导導]致|由[于於]|[发發][现現]",
    r"\b(?:misconfigur|expired|exhaust|deadlock|out of (?:memory|disk)|bug\b)",
]
REMEDY = [
    r"\b(?:roll(?:ed|ing|s)? ?back|revert|hotfix|fix(?:ed)?\b|patch|renew|rotated|replaced|repair"
    r"|fail(?:ed)? ?over|mitigat)|回[滚滾退]|修[复復]|更[换換]|切[换換]",
    r"\b(?:restart|reboot|redeploy|restored|scaled|disabled|switched|rerouted|cleared|freed|increased|raised"
    r"|promoted|killed|deleted|removed|re-?enabl|blocked|flushed|resized|upgraded)|重[启啟]|[扩擴]容",
    r"\b(?:resolved|recover|back to normal)|恢[复復]",
]
RECOVERED = re.compile(r"(?i)\b(?:resolved|recover|back to normal|returned to|all clear)|恢[复復]")
CLOCK_TIME = re.compile(r"\d:\d\d")


def incident_roles(sentences: Sequence[SourceSentence]) -> list[tuple[SourceSentence, re.Pattern[str]]]:
    """Return the sentence for each role, with the cue that must stay in it; nothing if this is no incident."""
    months = {tuple(re.findall(r"\d+", one.date)[:2]) for one in sentences}
    within_weeks = len(months) <= 2 and all(len(month) == 2 for month in months)
    broke = _first_with_cue(sentences, BROKE) if is_timed(sentences) or within_weeks else None
    if broke is None:
        return []
    later = [one for one in sentences[broke[0].number + 1 :] if not NEGATION.search(one.text)]
    cause = (
        _first_with_cue(later[::-1], CAUSE[:1])
        or _first_with_cue(later, CAUSE)
        or _first_with_cue(sentences, CAUSE[:1])
    )
    after_cause = [one for one in later if cause and one.number > cause[0].number]
    before_recovery = next(
        (after_cause[: i + 1] for i, one in enumerate(after_cause) if RECOVERED.search(one.text)), after_cause
    )
    remedy = _first_with_cue(before_recovery, REMEDY[:2]) or _first_with_cue(later, REMEDY)
    if remedy is None and after_cause:  # what was done next
        remedy = after_cause[0], re.compile("")
    recovery = _first_with_cue([one for one in later if remedy and one.number > remedy[0].number], [RECOVERED.pattern])
    return [role for role in (broke, cause, remedy, recovery) if role] if cause or remedy else []


def is_timed(sentences: Sequence[SourceSentence]) -> bool:
    return sum(bool(CLOCK_TIME.search(one.date + one.text[:25])) for one in sentences) * 2 > len(sentences)


def _first_with_cue(
    sentences: Sequence[SourceSentence], cues: list[str]
) -> tuple[SourceSentence, re.Pattern[str]] | None:
    patterns = [re.compile(cue, re.IGNORECASE) for cue in cues]
    return next(((one, cue) for cue in patterns for one in sentences if cue.search(one.text)), None)
