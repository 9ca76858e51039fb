"""Every figure in the docs comes from one command here."""
