"""Carrying words that the writer's vocabulary cannot spell, such as Målfrid or 東京, through it unchanged."""

import re
import unicodedata
from collections.abc import Callable, Mapping

CHUNK = re.compile(r"""[^\s.,;:!?()"'’“”]+""")
PLAIN = re.compile(r"[A-Za-z0-9%$&/+=#@*_\[\]-]+")


class StandIns:
    """Gives each such word of `text` a spelling that the writer can copy and that `text` does not use."""

    def __init__(self, text: str, can_spell: Callable[[str], bool]) -> None:
        chunks = dict.fromkeys(CHUNK.findall(text))
        self.stand_ins: dict[str, str] = {}
        taken = set(chunks)
        for word in (word for word in chunks if not PLAIN.fullmatch(word) and not can_spell(word)):
            plain = "".join(PLAIN.findall(unicodedata.normalize("NFKD", word)))
            while not plain or plain in taken:
                plain += "X"
            taken.add(plain)
            self.stand_ins[word] = plain

    def put_in(self, text: str) -> str:
        return _replaced(text, self.stand_ins)

    def take_out(self, text: str) -> str:
        return _replaced(text, {plain: word for word, plain in self.stand_ins.items()})


def _replaced(text: str, words: Mapping[str, str]) -> str:
    return CHUNK.sub(lambda found: words.get(found[0], found[0]), text)
