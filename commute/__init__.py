"""Offline voice search for a car."""
