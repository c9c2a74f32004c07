"""Unpacking downloads, so that a resource appears whole or not at all, and only inside its folder."""

import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import IO

from vsdb.errors import VsdbError
from vsdb.resources.catalogue import Resource, cache_folder


class Staging:
    """A scratch folder in the cache, where the files of some resources are gathered."""

    def __init__(self, scratch: Path, resources: Sequence[Resource]) -> None:
        self.scratch = scratch
        self.drafts = {entry: scratch / str(number) for number, entry in enumerate(resources)}

    def place(self, member: str) -> Path | None:
        """Where a file of an archive goes, or None if no resource keeps it."""
        path = PureWindowsPath(member)  # which knows both separators, and drives
        if path.anchor or ".." in path.parts or any(PureWindowsPath(part).drive for part in path.parts):
            raise VsdbError(f"the archive has a file outside its own folder: {member}")
        for entry, draft in self.drafts.items():
            if entry.folder is None or entry.folder in path.parts[:-1]:
                start = path.parts.index(entry.folder) + 1 if entry.folder else 0
                target = draft.joinpath(*path.parts[start:])
                target.parent.mkdir(parents=True, exist_ok=True)
                return target
        return None

    def unpack(self, archive: Path) -> None:
        """Take the regular files of a zip or tar archive. Links are never followed or made."""
        for member, content in _members(archive):
            if target := self.place(member):
                with target.open("wb") as file:
                    shutil.copyfileobj(content, file)


def _members(archive: Path) -> Iterator[tuple[str, IO[bytes]]]:
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as zipped:
            for info in zipped.infolist():
                if not info.is_dir():
                    with zipped.open(info) as content:
                        yield info.filename, content
    elif tarfile.is_tarfile(archive):
        with tarfile.open(archive) as tar:
            for member in tar:
                if member.isfile() and (file := tar.extractfile(member)):
                    yield member.name, file
    else:
        raise VsdbError("what came is not a whole zip or tar archive")


@contextmanager
def staging(resources: Sequence[Resource]) -> Iterator[Staging]:
    """Gather files, and move the resources into the cache if all goes well. The first one must be there.

    The caller holds the cache's lock, so any other scratch folder is that of a fetch that was killed.
    """
    for abandoned in cache_folder().glob(".partial-*"):
        shutil.rmtree(abandoned)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=cache_folder()) as scratch:
        stage = Staging(Path(scratch), resources)
        yield stage
        if not stage.drafts[resources[0]].exists():
            raise VsdbError(f"the archive does not hold {resources[0].folder or 'any file'}")
        for entry, draft in stage.drafts.items():
            if draft.exists():
                entry.home.parent.mkdir(parents=True, exist_ok=True)
                draft.rename(entry.home)
