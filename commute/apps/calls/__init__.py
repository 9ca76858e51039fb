"""Contacts, numbers and calls."""
