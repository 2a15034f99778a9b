"""ROUGE, faithfulness and dated-timeline metrics. Scores lie between 0 and 1."""
