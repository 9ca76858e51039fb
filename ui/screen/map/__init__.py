"""The map: a picture drawn off the main thread, under ordinary shapes for markers and buttons."""
