"""Which source word may follow which in a headline. Word 0 stands for the start, and the one past the last for the end."""

from collections.abc import Sequence


def plain_jumps(words: Sequence[str], keep_order: bool) -> list[list[int]]:
    """Extractive mode takes the source's words in any order, and compression mode only forwards."""
    end = len(words) + 1
    firsts = {words.index(word) + 1 for word in words}
    return [
        [b for b in range(1, end) if b == a + 1 or (b > a if keep_order else b in firsts and b != a)] + [end] * (a > 0)
        for a in range(end)
    ]
