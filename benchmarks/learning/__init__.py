"""Learns the phone confusions and ranking weights from requests that it synthesises."""
