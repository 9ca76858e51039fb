"""How text is spoken, how it sounds and how likely it is."""
