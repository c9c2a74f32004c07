from pathlib import Path

import pytest

from vsdb.ingest.files import Reading
from vsdb.loaders.batch import Batch
from vsdb.loaders.records import Document, Options, Passage, Rejected, Tagged


class Read:
    """What the loaders make of some files, before the tagger and the store see it."""

    def __init__(self, path, input_format=None, encoding=None, **options):
        reading = Reading([path], Options(**options), input_format, encoding, {})
        self.sentences, self.passages, self.documents, self.labels, self.rejected = [], [], [], [], []
        for record in reading.events():
            if isinstance(record, Tagged):
                record = Batch.from_sentences([record])
            if isinstance(record, Batch):
                self._add(record)
            elif isinstance(record, Passage):
                self.passages.append(" ".join(record.text.split()))
                self.labels += [(record.text[label.start : label.end], label) for label in record.labels]
            elif isinstance(record, Document):
                self.documents.append(record)
            elif isinstance(record, Rejected):
                self.rejected.append(record)
        self.formats = [name for _, name, _ in reading.loaded]
        self.skipped = sorted(Path(name).name for name in reading.skipped)

    def _add(self, batch):
        batch.check()
        self.rejected += [Rejected(*fault) for fault in batch.faults.values()]
        batch = batch.sound()
        words = batch.types.take(batch.type_of).to_pylist()
        for index, word in enumerate(words):
            word["head"] = -1 if batch.heads is None else int(batch.heads[index])
            word |= batch.links.take([batch.link_of[index]]).to_pylist()[0] if batch.links else {}
        sentences = [
            words[start:][:length] for start, length in zip(batch.starts, batch.lengths, strict=True)
        ]
        self.sentences += sentences
        self.documents += [document for _, document in batch.documents]
        for index, label in batch.labels:
            self.labels.append(
                (" ".join(word["form"] for word in sentences[index][label.start : label.end]), label)
            )

    def column(self, name):
        """A string for each sentence."""
        return [" ".join(str(word.get(name)) for word in sentence) for sentence in self.sentences]

    @property
    def senses(self):
        return [(target, list(label.senses)) for target, label in self.labels]

    @property
    def faults(self):
        return [(each.line, each.reason) for each in self.rejected if each.malformed]

    @property
    def set_aside(self):
        return [each.reason for each in self.rejected if not each.malformed]


@pytest.fixture
def samples():
    return Path(__file__).with_name("samples")


@pytest.fixture
def write(tmp_path):
    def run(content, name="file"):
        path = tmp_path / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return run


@pytest.fixture
def read(write):
    """Read a path, or the content of a file whose name says nothing of its format."""
    return lambda given, **options: Read(given if isinstance(given, Path) else write(given), **options)
