"""Calls: `python -m benchmarks.calls --help`."""
