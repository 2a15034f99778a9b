"""The English names of the months."""

MONTHS = "January February March April May June July August September October November December".split()
_NUMBERS = {form.lower(): i for i, name in enumerate(MONTHS, 1) for form in (name, name[:3])} | {"sept": 9}
MONTH_ABBREVIATIONS = frozenset(form for form in _NUMBERS if form.title() not in MONTHS)  # in lower case
# A whole word that names a month, in full or cut short. It has no group, and is capitalised unless case is ignored.
MONTH_PATTERN = rf"(?:{'|'.join(sorted(map(str.title, _NUMBERS), key=len, reverse=True))})(?![A-Za-z])"


def month_number(name: str) -> int | None:
    """Return 9 for "September", "sep" or "Sept.", and None for a word that is no month."""
    return _NUMBERS.get(name.lower().rstrip("."))
