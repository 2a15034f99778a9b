"""Rows and columns, from wherever they came, to drafts."""
