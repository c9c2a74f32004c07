"""Scoring methods against labelled corpora."""

# The five metrics of Cardellino and Alonso i Alemany: columns of the view `lemma_scores`.
METRICS = ("accuracy", "macro_precision", "macro_recall", "weighted_precision", "weighted_recall")
