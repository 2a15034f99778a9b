"""The name under which dataset/rule.py imports this."""

from .dates.parser import DateParser

__all__ = ["DateParser"]
