"""Undoing the spacing of research corpora (`` Yes , '' he said -LRB- twice -RRB- .), so that summaries read well."""

import re

from .words import HAN

BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
TREEBANK_FIXES = [
    (re.compile("|".join(BRACKETS), re.IGNORECASE), lambda found: BRACKETS[found[0].upper()]),
    (re.compile(r"`` ?| ?''"), lambda _: '"'),
    (re.compile(r"` ([^`]{1,200}?) '(?!\w)"), lambda found: f"'{found[1]}'"),
    (re.compile(r"(?<=[(\[$£€]) | (?=[,.;:!?%)\]](?:\W|$)|'(?:s|re|ve|ll|d|m)?\s|n't\b)"), lambda _: ""),
    (re.compile(r"\\(?=[/*])"), lambda _: ""),
]
CHINESE_SPACE = re.compile(rf" (?=[{HAN}，。、；：！？（）《》])|(?<=[{HAN}，。、；：！？（）《》]) ")


def tidy(text: str) -> str:
    """Return `text` as it is, unless it was split into tokens."""
    if re.search(r" [.!?](?: '')?$|\w \. [A-Z]|\w , \w|\w 's |-(?:LRB|lrb)-|`` ", text):
        for pattern, replacement in TREEBANK_FIXES:
            text = pattern.sub(replacement, text)
    if " " in text and re.search(rf"[{HAN}] [，。]|(?:[{HAN}]{{1,4}} ){{4}}", text):
        text = CHINESE_SPACE.sub("", text)
    return text
