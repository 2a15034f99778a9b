"""Sentences, words and languages. Standard library only, because these files travel with a checkpoint."""
