"""Numbers from a drive. Each is None where the data cannot give it."""

Measures = dict[str, float | None]
