"""Endpointing, the recogniser and the voice."""
