"""Summaries as text, Markdown, JSON, CSV, dated entries or a page."""
