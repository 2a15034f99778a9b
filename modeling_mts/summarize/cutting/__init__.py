"""The one compressor: which words a quote or a headline may leave out, and still mean the same.

These files travel with an exported checkpoint (see hub/bundle.py).
"""
