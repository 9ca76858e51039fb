"""The database, the settings and the caches."""
