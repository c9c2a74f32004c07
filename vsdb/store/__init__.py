"""The database file: opening it safely, transactions, and running SQL."""

from vsdb.store.database import LOCK_WAIT, Parameters, Store

__all__ = ["LOCK_WAIT", "Parameters", "Store"]
