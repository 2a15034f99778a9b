"""Summaries as text, JSON, CSV, dated entries or a page."""
