"""Downloads from conda-forge, with no conda on the machine."""

import asyncio
import hashlib
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from rattler import Client, Gateway, RepoDataRecord
from rattler.package_streaming import PackageArchive, download_to_writer

from vsdb.errors import VsdbError
from vsdb.progress import log, progress
from vsdb.resources.archives import Staging, staging
from vsdb.resources.catalogue import Resource, cache_folder, catalogue


def fetch(entry: Resource) -> None:
    """Put a resource in the cache, along with the others that its package holds."""
    others = [
        e for e in catalogue().values() if e.conda == entry.conda and e != entry and not e.home.exists()
    ]
    with staging([entry, *others]) as stage:
        work = _fetch(str(entry.conda), stage)
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            asyncio.run(work)
        else:  # as in a notebook, whose thread already runs a loop
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, work).result()


async def _fetch(spec: str, stage: Staging) -> None:
    record = await _newest(spec)
    name, archive = record.name.normalized, stage.scratch / Path(record.file_name).name
    log.info("Downloading the conda-forge package %s (%d MB).", name, (record.size or 0) // 10**6)
    with archive.open("wb") as file, progress(f"Downloading {name}", record.size) as advance:
        await download_to_writer(Client(), record.url, _Writer(file, advance))
    with archive.open("rb") as written:
        if record.sha256 and hashlib.file_digest(written, "sha256").digest() != record.sha256:
            raise VsdbError("the download does not match its checksum")
    with progress(f"Unpacking {name}") as advance:
        async for member in (await PackageArchive.from_path(archive)).stream("pkg"):
            if member.is_file and (target := stage.place(member.name)):
                target.write_bytes(await member.read())
            advance(1)


async def _newest(spec: str) -> RepoDataRecord:
    channel = os.environ.get("VSDB_CONDA_CHANNEL", "conda-forge")
    gateway = Gateway(cache_dir=cache_folder() / "repodata")
    # The packages hold only data, so the build for Linux serves every platform.
    for platform in ("noarch", "linux-64"):
        found = await gateway.query([channel], [platform], [spec], recursive=False)
        if records := [record for records in found for record in records]:
            return max(records, key=lambda record: (record.version, record.build_number))
    raise VsdbError(f"{channel} has no package {spec}")


@dataclass
class _Writer:
    file: IO[bytes]
    advance: Callable[[float], None]

    def write(self, block: bytes) -> None:
        self.advance(self.file.write(block))
