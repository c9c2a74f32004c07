"""Results as tables, in Python and in a notebook."""

from lxml import html

from vsdb import Result


def test_a_result_prints_as_its_command_does(db, load, cli):
    load("Sí/INTJ")
    query = "FROM (VALUES ('año', 12, 0.5, ['a', 'b']), (NULL, 3, NULL, [])) t(word, n, share, tags)"
    table = "word   n  share  tags\n----  --  -----  ----\naño   12    0.5  a, b\n       3"
    assert str(db.sql(query)) == repr(db.sql(query)) == table
    assert cli("sql", query).stdout == table + "\n"


def test_a_huge_query_is_not_read_to_its_end(db, load):
    load("Sí/INTJ")
    result = db.sql("SELECT if(range < 5000000, range, error('read too far')) AS n FROM range(1000000000)")
    *_, last, note = repr(result).splitlines()
    assert (last, note) == ("49", "The first 50 rows; show() prints them all.")
    assert len(html.fromstring(result._repr_html_()).findall(".//td")) == 50


def test_printing_leaves_all_the_rows_to_be_read(db, load, capsys):
    load(*(f"uno/NUM w{n}/NOUN" for n in range(51)))
    for result in (db.search('"uno"'), db.sql("FROM tokens WHERE position = 2 ORDER BY sentence_id")):
        assert "w49" in repr(result) and "w50" not in repr(result)
        assert len(result.rows) == 51
        assert repr(result).endswith("The first 50 of 51 rows; show() prints them all.")
        result.show()
        assert "w50" in capsys.readouterr().out
    assert "The first" not in repr(db.sql("FROM range(50)"))


def test_a_long_cell_is_cut_away_from_the_match():
    result = Result(["left", "right"], [["a" * 900 + "L", "R" + "b" * 900]])
    assert repr(result).splitlines()[2] == f"…{'a' * 78}L  R{'b' * 78}…"


def test_text_is_neither_markup_nor_a_terminal_code():
    result = Result(["<i>"], [["<script>x</script> &amp;"], [["<b>", "\x1b[2J"]]])
    page = html.fromstring(result._repr_html_())
    assert [cell.text for cell in page.iter("th", "td")] == [
        "<i>",
        "<script>x</script> &amp;",
        r"<b>, \x1b[2J",
    ]
    assert "\x1b" not in repr(result)


def test_an_empty_result_says_so():
    assert repr(Result(["word"], [])) == "word\n----\nNo rows."
    assert repr(Result.from_dicts([])) == "No rows."
