"""`mts serve`: the page, live, and `POST /summarize`. Needs the extra `serve`."""
