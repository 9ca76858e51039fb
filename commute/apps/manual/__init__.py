"""The manual of the car."""
