"""From a timeline to a `Summary` whose sentences cite events, and from a sentence to a headline."""
