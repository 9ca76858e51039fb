"""Fielded documents in, ranked matches out. Knows no domain."""
