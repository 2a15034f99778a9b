"""Headlines by ABS, and the rules for which English words may be deleted.

These files travel with an exported checkpoint (see hub/bundle.py).
"""
