"""Telling a plan in its events' own words. These files travel with an exported checkpoint (see hub/bundle.py)."""
