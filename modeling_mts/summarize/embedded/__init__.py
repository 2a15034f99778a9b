"""The embedded models: they plan, then quote. These files travel with an exported checkpoint (see hub/bundle.py)."""
