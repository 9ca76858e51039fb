"""From a study's recordings to tidy tables, figures and one page."""
