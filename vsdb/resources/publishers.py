"""Downloads from those who publish a resource."""

import json
from pathlib import Path
from urllib.request import urlopen

from vsdb.errors import VsdbError
from vsdb.progress import progress
from vsdb.resources.archives import staging
from vsdb.resources.catalogue import Resource

TIMEOUT = 20  # seconds of silence
ENCODER_FILES = ["config.json", "tokenizer.json", "model.safetensors"]


def fetch(entry: Resource) -> None:
    """Put a resource in the cache, from its publisher's archives."""
    with staging([entry]) as stage:
        for url in [entry.url] if entry.url else _zenodo_archives(str(entry.zenodo)):
            _download(url, stage.scratch / "archive", entry.name)
            stage.unpack(stage.scratch / "archive")


def _zenodo_archives(record: str) -> list[str]:
    with urlopen(record, timeout=TIMEOUT) as response:
        files = json.load(response)["files"]
    return [file["links"]["self"] for file in files if file["key"].endswith((".zip", ".tgz", ".tar.gz"))]


def _download(url: str, target: Path, name: str) -> None:
    with urlopen(url, timeout=TIMEOUT) as response, target.open("wb") as file:
        size = int(response.headers.get("Content-Length", 0))
        with progress(f"Downloading {name}", size) as advance:
            while block := response.read(1 << 18):
                advance(file.write(block))
        if file.tell() < size:
            raise VsdbError("the download was cut short")


def hub_copy(entry: Resource) -> Path | None:
    """An encoder's folder in Hugging Face's cache, if all of it is there."""
    from huggingface_hub import try_to_load_from_cache

    files = [try_to_load_from_cache(str(entry.hub), name) for name in ENCODER_FILES]
    return Path(str(files[0])).parent if all(isinstance(file, str) for file in files) else None


def fetch_from_hub(entry: Resource) -> None:
    """Put an encoder in Hugging Face's cache."""
    from huggingface_hub import hf_hub_download

    for name in ENCODER_FILES:
        hf_hub_download(str(entry.hub), name)
