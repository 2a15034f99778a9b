"""How the embedded models quote. The model only judges what matters; every word comes from the event that is cited.

These files travel with an exported checkpoint (see hub/bundle.py).
"""
