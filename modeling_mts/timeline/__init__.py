"""Reading the timelines that people have. Nothing here imports torch."""
