"""Asking the writer whether a draft follows from its events. It has learned that from verdicts on its own drafts."""

from ...mts.writer import Writer
from ..brief import Brief
from ..shortlist import TITLE_TOKENS, line_of
from ..spelling import StandIns


def question_about(writer: Writer, text: str, brief: Brief) -> list[int]:
    """The sentence before is given too, for whom a "he" means."""
    title = f"The timeline of {brief.title}." if brief.title else "A timeline."
    events = " ".join(map(line_of, sorted([*brief.told, *brief.background], key=lambda one: one.number)))
    before = f" Summary so far: {brief.written[-1]}" if brief.written else ""
    asked = f'{events}{before} Can we conclude that "{text}"? OPTIONS: - yes - no'
    stand_ins = StandIns(f"{title} {asked}", writer.can_spell)
    head, rest = (writer.ids_of(stand_ins.put_in(part)) for part in (title, asked))
    return [*head[:TITLE_TOKENS], *rest, writer.backbone_config.eos_token_id]
