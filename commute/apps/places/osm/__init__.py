"""Turns an OpenStreetMap extract into a stored map."""
