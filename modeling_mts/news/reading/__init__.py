"""Articles from files, folders, uploads and Python objects. No torch."""

from .options import MAX_ARTICLES, MAX_CHARACTERS, ArticleOptions
from .sources import articles_from_bytes, as_articles, read_articles

__all__ = ["MAX_ARTICLES", "MAX_CHARACTERS", "ArticleOptions", "articles_from_bytes", "as_articles", "read_articles"]
