"""Text as the DUC and Gigaword headline sets come."""

from nltk.tokenize import NLTKWordTokenizer


def in_treebank_form(sentence: str) -> str:
    return " ".join(NLTKWordTokenizer().tokenize(sentence, convert_parentheses=True)).lower()
