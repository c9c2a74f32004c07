"""Labelling by hand, with the occurrences that the model is least sure of first."""
