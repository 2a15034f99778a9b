"""From a date as written to ISO 8601 at its own precision. Nothing is ever taken from today's date."""
