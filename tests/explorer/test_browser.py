"""The explorer in headless Chromium, driven by the keyboard."""

import shutil
import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

import vsdb
from vsdb.lexicon.graph import store_closure
from vsdb.web.app import make_server

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
FLAGS += ["--disable-component-update", "--disable-sync"]
PATIENCE = 120_000  # ms
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture
def visit(browser, db):
    """Open a path of the explorer of `db`. No script may fail, be blocked, or ask another host for anything."""
    server = make_server(vsdb.open(db.store.path), 0)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address, faults = f"http://127.0.0.1:{server.port}", []
    with ExitStack() as stack:
        stack.callback(server.shutdown)
        page = stack.enter_context(browser.new_page())
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))

        def go(path):
            page.goto(address + path)
            return page

        yield go
    assert not faults


def press(page, *keys):
    """Press keys, the last of which leads to another page."""
    with page.expect_navigation():
        for key in keys:
            page.keyboard.press(key)


def test_labelling_by_keys(banks, visit):
    page = visit("/label?word=banco")
    skipped = page.locator(".asked").inner_text()
    press(page, "s")
    assert page.locator(".asked").inner_text() != skipped
    press(page, "1")
    press(page, "2")
    expect(page.locator(".choices .bar")).to_have_count(2)
    page.keyboard.press("n")
    page.keyboard.type("mueble 1")
    press(page, "Enter")
    expect(page.locator("#progress")).to_have_text("3 labelled, 10 to go")
    press(page, "u")
    assert banks.labels().column("sense") == ["2", "1"]


def test_a_query_is_built_from_the_tags(banks, visit):
    page = visit("/word?word=banco")
    press(page, "g", "c")
    page.get_by_role("link", name="NOUN 2").click()
    page.keyboard.type(' [word="c.*"')
    page.get_by_role("link", name="ADJ 8").click()
    page.keyboard.type("]")
    expect(page.locator("#query")).to_have_value('[pos="NOUN"] [word="c.*" & pos="ADJ"]')
    press(page, "Enter")
    expect(page.locator("#total")).to_have_text("7")


def test_a_word_of_a_text_opens_its_evidence_and_has_an_address(banks, visit):
    banks.sql(
        """INSERT INTO synsets (lexicon, synset, pos, gloss, words) VALUES
               ('dic', '00000001-n', 'NOUN', 'a firm', ['institution']),
               ('dic', '00000002-n', 'NOUN', 'a lender', ['bank']);
           INSERT INTO relations (lexicon, source, relation, target)
               VALUES ('dic', '00000002-n', 'hypernym', '00000001-n');
           UPDATE senses SET synsets = ['00000002-n'] WHERE lemma = 'banco' AND sense = '1'""",
        write=True,
    )
    with banks.store.write():
        store_closure(banks.store)
    page = visit("/text?method=first-sense")
    page.get_by_role("textbox", name="Text").fill("El banco del parque.")
    press(page, "Control+Enter")
    page.keyboard.press("n")
    expect(page.locator(".detail.open .chosen")).to_contain_text("Entidad de crédito")
    expect(page.locator(".detail.open .path .word")).to_have_text(["bank", "institution"])
    page.keyboard.press("n")
    page.reload()
    expect(page.locator(".detail.open .chosen")).to_contain_text("Jardín público")


def test_a_real_corpus_in_light_and_dark(db, shared, visit):
    db.load(shared / "parlamint-es/2023.conllu.xz", corpus="parlamint")
    page = visit("/")
    page.get_by_role("searchbox").fill("partido")
    press(page, "Enter")
    colours = set()
    for scheme, width in (("light", 420), ("dark", 1280)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        colours.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert len(colours) == 2
    count = page.locator(".relations tr", has_text="político").locator(".count").first
    frequency = count.inner_text()
    count.click()
    expect(page.locator("#total")).to_have_text(frequency)
