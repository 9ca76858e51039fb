"""Replies and new messages."""
