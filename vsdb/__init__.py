"""A corpus database and word-sense engine in one DuckDB file."""

from vsdb.api import Database, open, spacy_model
from vsdb.errors import InputError, StoreError, VsdbError
from vsdb.result import Result

__all__ = ["Database", "InputError", "Result", "StoreError", "VsdbError", "open", "spacy_model"]
