"""The code is in the modeling-mts package, which must be installed."""

from mts_tokenization import MTSTokenizer
