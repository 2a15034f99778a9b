"""The rules that text, Markdown, HTML and Word share: which part is the timeline, and what dates each event."""
