"""The figures for places. `python -m benchmarks.places DATA` lists them."""
