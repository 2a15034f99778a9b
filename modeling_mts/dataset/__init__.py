"""Wikipedia to timelines with supported summaries."""
