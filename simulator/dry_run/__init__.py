"""A whole protocol in simulated time: a simulated driver, and the real dialog and search."""
