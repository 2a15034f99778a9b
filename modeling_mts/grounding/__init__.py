"""What keeps a summary true. The model only judges what matters; every word comes from the event that is cited.

These files travel with a checkpoint (see bundle.py).
"""
