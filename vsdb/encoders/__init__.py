"""Contextual encoders: converting a model, running it, and caching its vectors."""
