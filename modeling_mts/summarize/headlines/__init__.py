"""Headlines by ABS. These files travel with an exported checkpoint (see hub/bundle.py)."""
