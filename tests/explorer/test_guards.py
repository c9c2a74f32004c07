import subprocess
import sys

import pytest

from vsdb import VsdbError
from vsdb.web.app import make_server

LABEL = {"query_string": {"word": "banco"}, "data": {"place": "1.2", "sense": "1"}}


def test_the_server_listens_on_loopback(db):
    server = make_server(db, 0)
    assert server.socket.getsockname()[0] == "127.0.0.1"
    server.server_close()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:8765"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "empty"},
    ],
)
def test_strangers_can_neither_read_nor_write(banks, client, headers):
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/label", headers=headers, **LABEL).status_code == 403
    assert not banks.labels().rows


def test_a_link_from_elsewhere_may_be_followed_but_a_form_may_not(banks, client):
    followed = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert client.get("/", headers=followed).status_code == 200
    assert client.post("/label", headers=followed, **LABEL).status_code == 403
    assert client.post("/label", headers={"Origin": "http://localhost"}, **LABEL).status_code == 303


@pytest.mark.parametrize("path", ["/", "/missing", "/static/explorer.js"])
def test_every_response_has_the_strict_policy(client, path):
    with client.get(path) as response:
        policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy


def test_the_explorer_lets_another_process_write_and_says_when_it_does(banks, client):
    client.page("/search", q='"banco"')
    client.page("/search", q="[")
    client.get("/search/export", query_string={"q": "[]"})  # a download that nobody reads
    script = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    command = [sys.executable, "-c", script, banks.store.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline()
        page = client.page("/word", word="banco")
        refused = client.post("/label", **LABEL)
    assert page.status == 503 and "in use by another program" in page.text
    assert page.find("meta", content="5")
    assert refused.status_code == 503 and "not saved" in refused.text
    assert client.page("/word", word="banco").status == 200


def test_guarded_sql_gives_numbers_and_text_up_to_its_limit(banks):
    result = banks.guarded_sql("SELECT position, form, [1] AS form, NULL FROM tokens ORDER BY 1, 2", limit=1)
    assert (result.columns[:2], result.rows, result.more) == (
        ["position", "form"],
        [(1, "Duerme", "[1]", None)],
        True,
    )
    assert not banks.guarded_sql("FROM substitutes('banco', 'de', '_');", limit=5).more


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM corpora",
        "SET lock_configuration = false; SELECT 1",
        "COPY corpora TO '{folder}/copy.csv'",
        "EXPLAIN ANALYZE COPY corpora TO '{database}' (FORMAT csv, USE_TMP_FILE false)",
        "ATTACH '{folder}/new.duckdb'",
        "FROM read_text('{folder}/notes.txt')",
        "FROM read_blob('{database}')",
        "FROM glob('{folder}/*')",
        "FROM enable_logging(storage = 'file', storage_path = '{folder}/log.csv')",
        "FROM enable_profiling(save_location = '{folder}/profile.json', format = 'json')",
        "FROM enable_profiling(save_location = '{database}', format = 'no_output')",
    ],
)
def test_guarded_sql_reads_the_database_and_nothing_else(banks, tmp_path, query):
    (tmp_path / "notes.txt").write_text("private")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(VsdbError, match=r"Only one query|disabled|locked"):
        banks.guarded_sql(query.format(folder=tmp_path, database=banks.store.path))
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_guarded_sql_is_stopped_and_lets_go_of_the_database(banks):
    with pytest.raises(VsdbError, match=r"stopped after 0\.2 seconds"):
        banks.guarded_sql("SELECT sum(hash(range)) FROM range(10000000000000)", seconds=0.2)
    banks.label("banco", 1, 2, "1")
    assert len(banks.labels()) == 1
