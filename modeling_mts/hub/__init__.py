"""Checkpoints as files: finding, loading, saving and registering them; their cards and their exported code."""
