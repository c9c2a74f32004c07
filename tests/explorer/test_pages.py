import csv
import io
from urllib.parse import urlsplit

import pytest

PATHS = ["/", "/word?word=banco", "/search", "/search/tags", "/text", "/label", "/runs", "/sql", "/diff"]


def tag(banks, client):
    banks.label("banco", 1, 2, "1")
    banks.label("banco", 7, 4, "2")
    assert client.post("/word?word=banco", data={"method": "svm"}).location == "/word?word=banco"


@pytest.mark.parametrize("path", PATHS)
def test_without_a_database_every_view_explains_itself_and_makes_none(db, client, path):
    page = client.page(path)
    assert page.status in (200, 404) and not page.find("pre", class_="problem")
    assert "vsdb load" in page.text or path in ("/text", "/runs", "/diff")
    assert not db.store.path.exists()


def test_looking_changes_nothing(banks, client):
    before = banks.store.path.read_bytes()
    for path in [*PATHS, "/word?word=banco&by=sense", "/label?word=banco", "/label/export"]:
        assert client.get(path).status_code == 200, path
    assert client.get("/label/undo").status_code == 405
    assert banks.store.path.read_bytes() == before


def test_a_word_has_senses_and_once_tagged_their_shares(banks, client):
    page = client.page("/word", word="Banco")
    assert "Entidad de crédito" in page.text and "%" not in page.text
    assert {"central", "caja"} <= {link["text"] for link in page.find("a", class_="word")}
    tag(banks, client)
    page = client.page("/word", word="banco")
    assert "Predicted by run 1 (svm) and your labels, for 13 of 13" in page.text
    assert sorted(bar["width"] for bar in page.find("rect") if "class" not in bar) == ["46.2%", "53.8%"]


def test_every_count_leads_to_as_many_lines(banks, client):
    tag(banks, client)
    paths = ["/word?word=banco", "/word?word=banco&by=sense", "/diff?word=banco&other=caja", "/?corpus=c"]
    paths += ['/search?q=[pos="NOUN"]&group=lemma,match[-1].pos']
    counts = {
        link["href"]: link["text"]
        for path in paths
        for link in client.page(path).find("a", class_="count")
        if link["text"].isdigit()
    }
    assert len(counts) > 40
    assert {href: client.page(href).find("b", id="total")[0]["text"] for href in counts} == counts


def test_corpus_text_stays_text(banks, client):
    banks.label("banco", 14, 2, "a<img>")
    hostile = '<img src=x onerror="alert(1)">'
    for path, arguments in [
        ("/", {}),
        ("/word", {"word": "banco"}),
        ("/word", {"word": hostile}),
        ("/search", {"q": "[]", "page": 2}),
        ("/search", {"q": "[]", "group": "word"}),
        ("/search", {"q": hostile}),
        ("/label", {"word": "banco"}),
        ("/sql", {"q": "SELECT form FROM tokens"}),
    ]:
        page = client.page(path, **arguments)
        assert hostile in page.text and not page.find("img"), path


def test_links_stay_on_this_machine_and_in_the_chosen_corpus(banks, client):
    page = client.page("/word", word="banco", corpus="c")
    links = [
        urlsplit(each[name]) for each in page.elements for name in ("href", "src", "action") if name in each
    ]
    assert not any(link.scheme or link.netloc for link in links)
    assert all("corpus=c" in link.query for link in links if link.path in ("/word", "/search", "/label"))


def test_lines_are_sorted_paged_and_exported_whole(banks, client):
    def matches(**arguments):
        return [cell["text"] for cell in client.page("/search", **arguments).find("td", class_="match")]

    assert matches(q='[pos="VERB"]', sort="-match")[:2] == ["Vende", "presta"]
    assert [len(matches(q="[]", page=page)) for page in (1, 2, 3)] == [50, 24, 0]
    assert len(matches(q="[]", sample=5)) == 5
    exported = client.get("/search/export", query_string={"q": "[]", "format": "csv"})
    assert len(list(csv.DictReader(io.StringIO(exported.text)))) == 74
    grouped = client.get("/search/export", query_string={"q": '"b.*"', "group": "word", "format": "json"})
    assert [(row["word"], row["frequency"]) for row in grouped.json] == [("banco", 12), ("bancos", 1)]


@pytest.mark.parametrize(
    ("path", "status", "message"),
    [
        ("/word?word=bancos", 404, "Did you mean banco?"),
        ("/label?word=bancos", 404, "Did you mean banco?"),
        ("/word?word=banco&corpus=x", 400, "Choose from: c"),
        ("/search?q=[lemma=", 400, "column 8"),
        ("/search?q=[]&page=-1", 400, "whole number"),
        ("/search?q=[]&sort=nothing", 400, "nothing"),
        ("/search?q=[&_external=1&endpoint=x&changes=1", 400, "column 2"),
        ("/search/export?q=[]&format=doc", 400, "csv"),
        ("/label?word=banco&skip=x", 400, "whole number"),
        ("/diff?word=banco&other=nada", 200, "does not occur"),
        ("/text?text=banco&method=x", 400, "no method"),
        ("/text?text=" + "x" * 20_001, 400, "20,000 characters"),
        ("/synset?id=x", 404, "no synset"),
        ("/runs/9", 404, "no run 9"),
        ("/runs/report", 400, "Name one run"),
        ("/sql?q=FROM nowhere", 400, "nowhere"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_mistake_gets_its_remedy(banks, client, path, status, message):
    page = client.page(path)
    assert page.status == status and message in page.text


def test_a_text_is_marked_in_place(banks, client):
    text = "El banco  del <parque>\ncerró 😀 el banco."
    page = client.page("/text", text=text, method="first-sense")
    marked = page.find("p", class_="marked")[0]["text"]
    for confidence in page.find("rt"):
        marked = marked.replace(confidence["text"], "")
    assert marked == text
    assert [
        link["title"] for link in page.find("a") if link["text"].startswith("banco") and "title" in link
    ] == ["Entidad de crédito"] * 2


def test_labels_are_given_exported_and_undone(banks, client):
    place = client.page("/label", word="banco").find("input", name="place")[0]["value"]
    client.post("/label?word=banco", data={"place": place, "sense": "2"})
    page = client.page("/label", word="banco")
    assert "1 labelled, 12 to go" in page.text and page.find("input", name="place")[0]["value"] != place
    assert client.get("/label/export?format=json").json == banks.export_labels().to_dicts() != []
    undo = {"id": page.find("button", name="id")[0]["value"]}
    assert client.post("/label/undo?word=banco", data=undo).status_code == 303
    banks.label("parque", 7, 6, "1")
    assert client.post("/label/undo?word=banco", data=undo).status_code == 400  # from a stale page
    assert banks.labels().column("lemma") == ["parque"]


def test_runs_are_listed_with_their_lines_and_reports(banks, client):
    for sentence in range(1, 13):
        banks.label("banco", sentence, 2 if sentence < 7 else 4, "1" if sentence < 7 else "2")
    banks.tag_senses("c", "banco", method="first-sense")
    run = banks.evaluate("c", "first-sense").column("run_id")[-1]
    assert {"Run 1", f"Run {run}", "Report"} <= {link["text"] for link in client.page("/runs").find("a")}
    for run_id, answers in ((1, "13"), (run, "12")):
        lines = client.page(f"/runs/{run_id}").find("a", text="Concordance")[-1]["href"]
        assert client.page(lines).find("b", id="total")[0]["text"] == answers
    assert "By lemma" in client.page(f"/runs/{run}").text
    assert len(client.get("/runs/predictions?run=1&format=json").json) == 13
    report = client.get(f"/runs/report?run={run}")
    assert "first-sense" in report.text and "sandbox" in report.headers["Content-Security-Policy"]


def test_senses_of_your_own_get_their_shares(banks, client):
    banks.label("prestar", 1, 4, "dejar")
    banks.label("prestar", 13, 4, "conceder")
    offered = client.page("/word", word="prestar").find("option", text="your labels in c")[0]
    assert "selected" in offered
    tagged = client.post("/word?word=prestar", data={"method": "svm", "lexicon": offered["value"]})
    page = client.page(tagged.location)
    assert "for 7 of 7 occurrences" in page.text and "dejar" in page.text and "conceder" in page.text


def test_senses_tagged_for_a_query_make_no_shares(banks, client):
    assert banks.tag_matches('"un" [lemma="banco" & sense="1"]', method="first-sense")
    assert "Tag by sense" in client.page("/word", word="banco").text
