"""From a pile of articles to a timeline."""
