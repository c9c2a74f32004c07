"""How much text is disambiguated at once. The command line reads these without importing a method."""

BATCH_SIZE = 1000  # sentences of a stored corpus
MAX_TEXT = 1_000_000  # characters of a text that is not stored
