"""Wires the parts together, runs the event loop and carries out effects."""
