"""Numbers as the values of flags."""

import argparse
from collections.abc import Callable


def number(kind: type, low: float, high: float = 1e12) -> Callable[[str], float]:
    def parse(text: str) -> float:
        if not low <= (value := kind(text)) <= high:
            raise argparse.ArgumentTypeError(f"must be at least {low}" + f" and at most {high}" * (high < 1e12))
        return value

    parse.__name__ = kind.__name__
    return parse


COUNT = number(int, 1)
