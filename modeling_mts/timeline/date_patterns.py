"""The name under which dataset/rule.py imports this."""

from .dates.mentions import find_date

__all__ = ["find_date"]
