"""Words, and which language they are in."""

import re

HAN = "\u3400-\u4dbf\u4e00-\u9fff"
WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
YEAR = re.compile(r"(?<![\d,.$£€])(?:1\d{3}|20\d\d)(?!\d)")
NAME = re.compile(r"\b(?:[A-Z]\. |[A-Z][^\W\d_]+(?:-[A-Z][^\W\d_]+)? ?)+(?<! )")  # any run of capitalised words
FUNCTION_WORDS = frozenset(
    """a an the of in on at to for from by with and or but as is was are were be been being has had have he she it they
    his her its their him them we our i my you who which that this these those also s there after before during into
    over under than then when while where will would can could do does did""".split()
) | frozenset("的了是在于於和与與及为為其他她也并並曾年月日")
# Frequent in other languages that use the Latin alphabet, and no English words.
FOREIGN_WORDS = frozenset(
    """le la les de des du et est une un dans sur pour el los las y en se que por con una fue del em um uma foi da il di
    che della è der das und ist wurde mit von im ein eine den het een werd op och og av på är er til na ze byl
    bir ile ja oli az és și în yang dan dari dengan pada untuk và của ng sa ang mga wa ya kwa""".split()
)
SAMPLED_CHARACTERS = 20_000


def words_of(text: str) -> list[str]:
    """Lower-cased words; each Chinese character counts as one."""
    return WORD.findall(text.lower())


def bulk_of(text: str) -> int:
    """Its length in words, where two Chinese characters make one."""
    return len(text.split()) + (0 if text.isascii() else len(re.findall(f"[{HAN}]", text)) // 2)


def content_words(text: str) -> set[str]:
    return set(words_of(text)) - FUNCTION_WORDS


def language_of(text: str) -> str | None:
    """Return "en" or "zh", or None for text that is evidently in another language."""
    text = text[:SAMPLED_CHARACTERS]
    words = [word for word in WORD.findall(text) if not word.isdigit()]
    han, kana = (len(re.findall(f"[{letters}]", text)) for letters in (HAN, "\u3040-\u30ff"))
    name_words = len(re.findall("[A-Z][A-Za-z]* (?=[A-Z])", text)) if han else 0  # a Latin name counts as one word
    if han > len(words) - han - name_words or kana > 5:
        return "zh" if kana * 10 <= han else None
    other_script = sum(word[0] > "\u024f" for word in words) - han
    english = sum(word in FUNCTION_WORDS for word in words)
    foreign = sum(word in FOREIGN_WORDS or (word.islower() and not word.isascii()) for word in words)
    return None if other_script * 2 > len(words) or foreign > english + 1 or (len(words) > 150 > english * 75) else "en"


def has_han(text: str) -> bool:
    return re.search(f"[{HAN}]", text) is not None


def is_chinese(text: str) -> bool:
    return has_han(text) and language_of(text) == "zh"
