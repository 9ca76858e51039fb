"""How often the meaning of a spoken reply survives."""
