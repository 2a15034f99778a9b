"""Short questions to the writer about a name in a sentence. It answers as its backbone learned to."""

from functools import cache

from ..mts.verdicts import odds_of_yes
from ..mts.writer import SHARED, Read, Source, Turn, Writer
from .shortlist import EXCERPT_TOKENS


class Asker:
    """No question is put twice."""

    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self.is_person, self.who_is = cache(self._is_person), cache(self._who_is)

    def _is_person(self, name: str, sentence: str) -> bool:
        question = f'Can we conclude that "{name} is a person"? OPTIONS: - yes - no'
        return odds_of_yes(self.writer, self._read(sentence, question)) > 0

    def _who_is(self, name: str, sentence: str) -> str:
        read = self._read(sentence, f"Who is {name}?")
        return next(self.writer.drafts(read, [Turn([], [], [])], {"num_beams": 2}, False), "")

    def _read(self, sentence: str, question: str) -> Read:
        ids_of, end = self.writer.ids_of, self.writer.backbone_config.eos_token_id
        ids = [*ids_of(sentence)[:EXCERPT_TOKENS], *ids_of(question), end]
        return self.writer.read(Source(ids, [SHARED] * len(ids)))
