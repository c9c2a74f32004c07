"""A corpus database and word-sense engine in one DuckDB file."""

import importlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from vsdb.api import Database, open, spacy_model
    from vsdb.errors import InputError, StoreError, VsdbError
    from vsdb.result import Result

__all__ = ["Database", "InputError", "Result", "StoreError", "VsdbError", "open", "spacy_model"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import a public name when it is first used, so that the program is ready for Ctrl-C before that."""
        if name not in __all__:
            raise AttributeError(f"module 'vsdb' has no attribute {name!r}")
        module = "errors" if name.endswith("Error") else "result" if name == "Result" else "api"
        return getattr(importlib.import_module(f"vsdb.{module}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
