"""Places on an offline map."""
