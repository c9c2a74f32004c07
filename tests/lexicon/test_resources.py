"""Fetching, from a publisher and a channel that are mocked on loopback."""

import asyncio
import hashlib
import io
import json
import os
import subprocess
import sys
import tarfile
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from vsdb import resources
from vsdb.errors import VsdbError
from vsdb.resources.catalogue import catalogue


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(self.path)
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", str(len(body or b"") + self.server.missing_bytes))
        self.send_header("ETag", hashlib.sha1(body or b"").hexdigest())
        self.send_header("X-Repo-Commit", "0" * 40)
        self.end_headers()
        return body or b""

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(empty_cache, monkeypatch):
    """Every publisher, which serves a resource at /NAME, and the channel, at /channel."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.missing_bytes = {}, [], 0
        server.url = f"http://127.0.0.1:{server.server_port}"
        for name, entry in catalogue().items():
            url = f"{server.url}/{name}"
            mocked = replace(entry, url=entry.url and url, zenodo=entry.zenodo and url, package=None)
            monkeypatch.setitem(catalogue(), name, mocked)
        monkeypatch.delenv("VSDB_SOURCE")
        monkeypatch.setenv("VSDB_CONDA_CHANNEL", f"{server.url}/channel")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def tarred(files, compression="xz", links=()):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode=f"w:{compression}") as archive:
        for name, target in links:
            link = tarfile.TarInfo(name)
            link.type, link.linkname = tarfile.SYMTYPE, target
            archive.addfile(link)
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return buffer.getvalue()


def publish_nltk_data(server, sha256=None):
    record = {"name": "nltk_data", "version": "2022.1", "build": "0", "build_number": 0, "depends": []}
    files = {f"lib/nltk_data/corpora/{name}/file": name for name in ("semcor", "senseval", "unwanted")}
    package = tarred({"info/index.json": json.dumps(record), **files}, "bz2")
    record |= {"size": len(package), "sha256": sha256 or hashlib.sha256(package).hexdigest()}
    name = "nltk_data-2022.1-0.tar.bz2"
    for platform, packages in (("noarch", {}), ("linux-64", {name: record})):
        index = {"info": {"subdir": platform}, "packages": packages}
        server.files[f"/channel/{platform}/repodata.json"] = json.dumps(index).encode()
    server.files[f"/channel/linux-64/{name}"] = package


def kept(cache):
    files = (path for path in cache.rglob("*") if path.is_file() and "repodata" not in path.parts)
    return sorted(path.relative_to(cache).as_posix() for path in files if path.suffix != ".lock")


def test_a_resource_comes_from_its_publisher_once(server, cli, db, empty_cache):
    server.files["/semcor"] = zipped({"semcor/brown1/a.xml": "text"})
    (empty_cache / ".partial-killed").mkdir(parents=True)
    (empty_cache / ".partial-killed" / "archive").touch()
    (row,) = cli.rows("fetch", "semcor")
    assert row["path"] == str(resources.locate("semcor"))
    assert kept(empty_cache) == ["nltk_data/corpora/semcor/brown1/a.xml"]
    assert server.asked == ["/semcor"]
    assert not db.store.path.exists()


def test_the_list_fetches_nothing(server, cli):
    rows = {row["name"]: row for row in cli.rows("fetch")}
    assert {"es_core_news_md", "wordnet", "omw-es:2.0", "ancora"} <= rows.keys()
    assert all(row["licence"] and row["megabytes"] for row in rows.values())
    assert "Choose from: es, en, ca" in cli("fetch", "semcor", "nothing", status=1).stderr
    assert server.asked == []


def test_the_users_own_copies_come_first(server, write):
    folder = write("nltk_data/corpora/semcor/a.xml", "text").parent
    folder.with_name("senseval.zip").write_bytes(zipped({"senseval/serve.pos": "served"}))
    assert resources.locate("semcor") == folder
    assert (resources.locate("senseval") / "serve.pos").read_text() == "served"
    assert server.asked == []


def test_a_tagger_comes_from_its_wheel_unless_it_is_installed(server, write, monkeypatch):
    server.files["/ca_core_news_md"] = zipped({"ca_core_news_md/ca_core_news_md-3.8.0/config.cfg": "x"})
    assert Path(resources.spacy_model("ca"), "config.cfg").is_file()
    config = write("site/own_model/own_model-3.8.0/config.cfg", "x")
    monkeypatch.syspath_prepend(write("site/own_model/__init__.py", "").parents[1])
    entry = replace(catalogue()["en_core_web_md"], package="own_model")
    monkeypatch.setitem(catalogue(), "en_core_web_md", entry)
    assert resources.spacy_model("en") == str(config.parent)
    with pytest.raises(VsdbError, match="no tagger"):
        resources.spacy_model("la")


def test_a_zenodo_record_gives_its_archives(server):
    files = [{"key": name, "links": {"self": f"{server.url}/{name}"}} for name in ("guide.pdf", "es.zip")]
    server.files = {"/ancora": json.dumps({"files": files}).encode(), "/es.zip": zipped({"es/a.xml": "a"})}
    assert (resources.locate("ancora") / "es" / "a.xml").read_text() == "a"


def test_an_encoder_comes_from_the_hub(server, tmp_path):
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        server.files[f"/{catalogue()['minilm'].hub}/resolve/main/{name}"] = name.encode()
    hub = {"HF_ENDPOINT": server.url, "HF_HOME": str(tmp_path / "hub"), "HF_HUB_CACHE": str(tmp_path / "hub")}
    script = "from vsdb.resources import locate; print((locate('minilm') / 'config.json').read_text())"
    done = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | hub, capture_output=True, text=True
    )
    assert done.stdout == "config.json\n", done.stderr


def test_the_newer_spanish_wordnet_is_preferred_and_replaces_the_older(server, mini, db):
    assert db.load_lexicon("omw-es").column("senses") == [10]
    server.files["/omw-es:2.0"] = tarred(
        {
            "omw-es/LICENSE": "CC0",
            "omw-es/citation.bib": "@misc{mini}",
            "omw-es/omw-es.xml": """<LexicalResource><Lexicon id="omw-es" language="es">
                <LexicalEntry><Lemma writtenForm="orilla" partOfSpeech="n"/>
                <Sense id="s" synset="omw-es-00000004-n"/></LexicalEntry>
                <Synset id="omw-es-00000004-n" ili="" partOfSpeech="n"/></Lexicon></LexicalResource>""",
        }
    )
    assert db.load_lexicon("omw-es").column("senses") == [1]
    assert db.senses("orilla").column("gloss") == ["land beside water"]


def test_conda_forge_serves_when_the_publisher_fails(server, empty_cache):
    publish_nltk_data(server)
    assert (resources.locate("semcor") / "file").read_text() == "semcor"
    assert server.asked[0] == "/semcor"
    assert kept(empty_cache) == ["nltk_data/corpora/semcor/file", "nltk_data/corpora/senseval/file"]


def test_publishers_can_be_skipped_and_a_notebook_can_fetch(server, monkeypatch):
    async def cell():
        return resources.locate("semcor")

    monkeypatch.setenv("VSDB_SOURCE", "conda-forge")
    publish_nltk_data(server)
    assert asyncio.run(cell()).is_dir()
    with pytest.raises(VsdbError, match="unset VSDB_SOURCE"):
        resources.locate("ancora")
    assert all(path.startswith("/channel/") for path in server.asked)


def test_a_package_with_the_wrong_checksum_is_not_kept(server, empty_cache):
    publish_nltk_data(server, sha256="0" * 64)
    with pytest.raises(VsdbError, match="checksum"):
        resources.locate("semcor")
    assert kept(empty_cache) == []


@pytest.mark.parametrize(
    ("body", "missing_bytes", "message"),
    [
        (zipped({"a": "a"}), 10, "cut short"),
        (b"<html>Sign in to this network</html>", 0, "not a whole zip or tar"),
        (zipped({}), 0, "does not hold"),
        (zipped({"a": "a", "../../../escaped": "b"}), 0, "outside its own folder"),
        (zipped({"..\\..\\..\\escaped": "b"}), 0, "outside its own folder"),
        (tarred({"a": "a", "a/../../../../escaped": "b"}), 0, "outside its own folder"),
    ],
    ids=["cut", "html", "empty", "zip-escape", "backslashes", "tar-escape"],
)
def test_a_bad_download_leaves_nothing(server, cli, tmp_path, body, missing_bytes, message):
    server.files["/omw-es:2.0"], server.missing_bytes = body, missing_bytes
    assert message in cli("fetch", "omw-es:2.0", status=1).stderr
    assert kept(tmp_path) == []


def test_absolute_names_and_links_cannot_lead_out(server, tmp_path):
    server.files["/omw-es:2.0"] = tarred({str(tmp_path / "escaped"): "b"})
    with pytest.raises(VsdbError, match="outside its own folder"):
        resources.locate("omw-es:2.0")
    server.files["/omw-es:2.0"] = tarred({"out/escaped": "b"}, links=[("out", str(tmp_path))])
    resources.locate("omw-es:2.0")
    assert kept(tmp_path) == ["cache/omw-es-2.0/out/escaped"]


def test_a_corpus_is_located_in_its_language(server):
    server.files["/europarl_raw"] = zipped({f"europarl_raw/{name}/a": name for name in ("spanish", "greek")})
    assert (resources.locate_corpus("europarl_raw", "es") / "a").read_text() == "spanish"
    with pytest.raises(VsdbError, match="--lang en"):
        resources.locate_corpus("semcor", "es")


def test_a_language_brings_its_tagger_wordnet_and_encoders(server, mini, db, empty_cache, monkeypatch):
    prepared = []
    monkeypatch.setattr("vsdb.wsd.methods.auto.encoder_pair.prepare_defaults", lambda: prepared.append(True))
    server.files["/es_core_news_md"] = zipped({"es_core_news_md-3.8.0/config.cfg": "x"})
    fetched = db.fetch("es")
    assert fetched.column("name")[:3] == ["wordnet", "omw", "es_core_news_md"]
    assert prepared and "encoder" in fetched.column("kind")
    assert len(list(empty_cache.glob("stores/es-*.duckdb"))) == 1
