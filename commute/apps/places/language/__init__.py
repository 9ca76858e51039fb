"""From words to references, times and a goal."""
