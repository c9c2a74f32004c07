"""Testing that a database is whole."""

from __future__ import annotations

from vsdb import schema
from vsdb.progress import log
from vsdb.queries import sql
from vsdb.result import Result
from vsdb.store.database import Store
from vsdb.store.named_files import wants_files


def check(store: Store) -> Result:
    """A row for each thing that should hold, with how many rows or objects break it."""
    with store.hold():
        faults = _catalogue_faults(store)
        for what, names in faults.items():
            if names:
                log.warning("It is not true that %s: %s.", what, ", ".join(sorted(names)))
        rows = [] if any(faults.values()) else store.rows(sql("check"))
    return Result(["check", "failures"], [*rows, *((what, len(names)) for what, names in faults.items())])


def _catalogue_faults(store: Store) -> dict[str, set[str]]:
    """A stored macro can stand in for any function or operator, so this SQL uses none."""
    tables = {name for (name,) in store.rows("SELECT table_name FROM system.main.duckdb_tables()")}
    views = store.rows("SELECT view_name, sql FROM system.main.duckdb_views() WHERE NOT internal")
    functions = store.rows(
        "SELECT function_name, macro_definition, internal FROM system.main.duckdb_functions()"
    )
    built_in = {name for name, _, internal in functions if internal}
    macros = [(name, text) for name, text, internal in functions if not internal]
    return {
        "vsdb's tables, views and macros are all there": (schema.tables() - tables)
        | (schema.definitions() - {name for name, _ in (*views, *macros)}),
        "no stored view or macro tries to use a file": {
            name for name, text in (*views, *macros) if wants_files(text)
        },
        "no stored macro hides one of DuckDB's functions": {
            name for name, _ in macros if name.lower() in built_in
        },
    }
