"""The figures for places: `inquiries`, `strokes`, `names` and `city`."""
