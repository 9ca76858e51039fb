"""Music: the library, and finding things in it."""
