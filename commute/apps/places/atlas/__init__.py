"""The map as it is stored in a home, and what can be looked up in it."""
