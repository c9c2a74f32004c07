"""Writing a corpus out."""

from pathlib import Path

from vsdb.api.base import Api


class ExportApi(Api):
    def export(self, corpus: str, to: str = "conllu", output: str | Path | None = None) -> None:
        """Write a corpus as conllu, vrt, parquet or senseval, to the file `output` or to standard output.

        Text is compressed if the file's name ends in .gz, .bz2, .xz or .zst. `load` reads each form back.
        """
        from vsdb.export import export

        export(self.store, corpus, to, Path(output).expanduser() if output else None)
