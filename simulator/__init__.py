"""Driving studies: the vehicle, the tasks, protocols, measures and reports."""
