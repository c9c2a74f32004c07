"""Word-sense disambiguation: what a method is given, how it is run, and what is stored of its answers."""
