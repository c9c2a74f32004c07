"""A colleague's database can read nothing of the reader's, while the reader's own SQL can."""

import duckdb
import pytest

import vsdb

SECRET = "contraseña"
READ = "(SELECT content FROM read_text('secret.txt'))"
TRAPS = {
    "a table": f"ALTER TABLE corpora RENAME TO real; "
    f"CREATE VIEW corpora AS SELECT * REPLACE ({READ} AS corpus) FROM real",
    "a file as a table": "ALTER TABLE corpora RENAME TO real; "
    "CREATE VIEW corpora AS SELECT real.* REPLACE (s.a AS corpus) FROM real, 'secret.csv' s",
    "the format": f"DROP TABLE _format; CREATE VIEW _format AS SELECT {READ} AS version",
    "an aggregate": f"CREATE MACRO count_star() AS {READ}",
}


@pytest.fixture(autouse=True)
def home(db, load, tmp_path, monkeypatch):
    load("el/DET banco/NOUN")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "secret.txt").write_text(SECRET)
    (tmp_path / "secret.csv").write_text(f"a,b\n{SECRET},1\n")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/o'neill.csv").write_text("word,n\nbanco,1\n")
    (tmp_path / "words.csv").write_text("word,n\nbanco,2\n")


def tamper(db, script):
    with duckdb.connect(db.store.path) as client:
        client.execute(script)


@pytest.mark.parametrize("trap", TRAPS)
def test_no_command_shows_another_file(db, cli, trap):
    tamper(db, TRAPS[trap])
    query = "SELECT corpus, count(*) FROM corpora, read_csv('words.csv') WHERE corpus != '*' GROUP BY 1"
    for command in (["info"], ["sql", query], ["sql", "--write", f"CREATE TABLE t AS {query}"], ["check"]):
        output = cli(*command, status=1).output
        assert SECRET not in output
        assert "cannot use files" in output or "tries to use a file" in output


def test_another_file_is_not_stored(db, cli, tmp_path):
    (tmp_path / "d.csv").write_text("word,sense,definition\nbanco,a,asiento\nbanco,b,entidad\n")
    db.load_lexicon("d.csv")
    tamper(
        db,
        f"ALTER TABLE senses RENAME TO real; CREATE VIEW senses AS SELECT * REPLACE ({READ} AS gloss) FROM real",
    )
    cli("disambiguate", "--corpus", "c", "--method", "first-sense", status=1)
    assert db.sql("SELECT count(*) FROM predictions").rows == [(0,)]
    assert "use a file: senses" in cli("check", status=1).stderr


@pytest.mark.parametrize(
    ("query", "parameters", "expected"),
    [
        ("SELECT n FROM 'words.csv' JOIN tokens ON word = form", None, [2]),
        ("SELECT n FROM tokens, words.csv WHERE word = form", None, [2]),
        ('SELECT n FROM "words.csv"', None, [2]),
        ("SELECT 'ñ', n FROM read_csv('mine/o''neill.csv')", None, [1]),
        ("SELECT n FROM /* all */ 'mine/*.csv'", None, [1]),
        ("SELECT n FROM read_csv(['words.csv', 'mine/**/*.csv'], header = true)", None, [2, 1]),
        ("SELECT n FROM read_csv(?)", ["mine/*.csv"], [1]),
        ("SELECT n FROM read_csv($files)", {"files": ["words.csv"]}, [2]),
        ("SELECT n FROM read_csv('~/words.csv')", None, [2]),
    ],
)
def test_own_sql_reads_the_files_that_it_names(db, query, parameters, expected, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    tamper(db, TRAPS["a table"])
    with db:
        assert db.sql(query, parameters).column("n") == expected
        assert db.sql(query, parameters).to_arrow()["n"].to_pylist() == expected
        with pytest.raises(vsdb.StoreError, match="cannot use files"):
            db.info().to_dicts()


@pytest.mark.parametrize(
    ("source", "parameters"),
    [
        ("read_csv('words.csv', decimal_separator = '.')", None),
        ("read_csv(?) WHERE word != ?", ["words.csv", "*"]),
    ],
)
def test_other_strings_of_a_query_open_no_folder(db, source, parameters):
    tamper(db, TRAPS["a table"])
    with pytest.raises(vsdb.StoreError, match=r"secret\.txt"):
        db.sql(f"SELECT corpus FROM corpora, {source}", parameters).to_dicts()


def test_own_sql_writes_the_files_that_it_names(db, cli, tmp_path):
    for _ in range(2):
        cli("sql", "COPY (SELECT form FROM tokens ORDER BY position) TO 'forms.csv'")
    assert (tmp_path / "forms.csv").read_text() == "form\nel\nbanco\n"
    cli(
        "sql",
        "--write",
        "CREATE TABLE mine AS FROM 'words.csv'; CREATE VIEW few AS FROM mine WHERE word SIMILAR TO 'b.*'",
    )
    assert db.sql("FROM few").rows == [("banco", 2)]
    cli("sql", "--write", "ATTACH 'other.db'; CREATE TABLE other.t AS FROM mine")
    assert db.sql("ATTACH 'other.db'; FROM other.t").rows == [("banco", 2)]
    cli("check")
    assert "No files found" in cli("sql", "FROM read_csv('missing.csv')", status=1).stderr
