"""A WordNet small enough to check by eye, in a cache of its own."""

from types import SimpleNamespace

import pytest

# synset: words with their tag counts, pointers, gloss. A word's senses are numbered in this order.
SYNSETS = {
    "00000001-n": ("entity:0", "", "that which is"),
    "00000002-n": ("institution:1", "@ 00000001-n", "an organisation"),
    "00000003-n": ("furniture:1", "@ 00000001-n", "what makes a room fit to live in"),
    "00000004-n": ("slope:0 bank:25", "@ 00000001-n", "land beside water"),
    "00000005-n": (
        "bank:20 lender:1",
        "@ 00000002-n",
        'a firm that keeps money; "the bank shut"; "ask a bank"',
    ),
    "00000006-n": ("bench:3", "@ 00000003-n", "a long seat"),
    "00000007-n": ("Bank_of_Spain:0", "@i 00000005-n", "a central bank"),
    "00000008-n": ("counter:0", "@ 00000006-n,@ 00000001-n", "has two hypernyms"),
    "00000009-n": ("organ:2", "@ 00000001-n", "a part of the body"),
    "00000001-v": ("restrain:1", "@ 00000002-v", "half of a cycle"),
    "00000002-v": ("inhibit:1", "@ 00000001-v", "the other half"),
    "00000001-a": ("green:4", "", "of the colour of grass"),
    "00000002-s": ("unripe(p):0", "& 00000001-a", "not ready to eat"),
    "00000001-r": ("well:9", "", "in a good way"),
}
SPANISH = {
    "00000001-n": "entidad",
    "00000002-n": "institución",
    "00000003-n": "mueble",
    "00000005-n": "banco caja",
    "00000006-n": "banco escaño",
    "00000007-n": "Banco_de_España",
    "00000009-n": "órgano",
    "00000002-a": "verde",
}


def write_wordnet(folder):
    folder.mkdir(parents=True)
    files, index, numbers = {}, [], {}
    for synset, (words, pointers, gloss) in SYNSETS.items():
        offset, letter = synset.split("-")
        words = [word.split(":") for word in words.split()]
        pointers = [pointer.split() for pointer in pointers.split(",") if pointer]
        for other, (_, theirs, _) in SYNSETS.items():
            pointers += [[up.replace("@", "~"), other] for up in ("@", "@i") if f"{up} {synset}" in theirs]
        fields = [offset, "03", letter, f"{len(words):02x}", *(f"{word} 0" for word, _ in words)]
        fields += [f"{len(pointers):03}", *(f"{sign} {to.replace('-', ' ')} 0000" for sign, to in pointers)]
        name = {"n": "noun", "v": "verb", "r": "adv"}.get(letter, "adj")
        files.setdefault(name, ["  1 WordNet 3.0 Copyright notice"]).append(f"{' '.join(fields)} | {gloss}  ")
        for word, count in words:
            lemma = word.lower().removesuffix("(p)")
            numbers[lemma] = numbers.get(lemma, 0) + 1
            head = "green:00" if letter == "s" else ":"
            key = f"{lemma}%{'nvars'.index(letter) + 1}:03:0{numbers[lemma]}:{head}"
            index.append(f"{key} {offset} {numbers[lemma]} {count}")
    for name, lines in files.items():
        (folder / f"data.{name}").write_text("\n".join(lines) + "\n")
    (folder / "index.sense").write_text("\n".join(sorted(index)) + "\n")
    (folder / "lexnames").write_text("03\tnoun.Tops\t1\n")


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    """No resource is on the machine, and the only channel is an empty folder."""
    import nltk.data

    monkeypatch.setenv("VSDB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("VSDB_CONDA_CHANNEL", (tmp_path / "channel").as_uri())
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk_data")])
    return tmp_path / "cache"


@pytest.fixture
def mini(empty_cache):
    """The miniature stands in for WordNet and the Open Multilingual Wordnet."""
    corpora = empty_cache / "nltk_data" / "corpora"
    write_wordnet(corpora / "wordnet")
    (corpora / "omw-1.4" / "mcr").mkdir(parents=True)
    lines = [
        f"{synset}\tlemma\t{w.replace('_', ' ')}" for synset, words in SPANISH.items() for w in words.split()
    ]
    tab = "\n".join(["# Mini\tspa\thttp://example.org\tCC0", *lines, ""])
    (corpora / "omw-1.4" / "mcr" / "wn-data-spa.tab").write_text(tab, encoding="utf-8")
    senses = "".join(f"{synset} {words.lower()}\n" for synset, words in SPANISH.items())
    return SimpleNamespace(wordnet=corpora / "wordnet", tab=tab, senses=senses)


@pytest.fixture
def write(tmp_path):
    """Write a file under the test's folder."""

    def run(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return run


@pytest.fixture
def maps(write):
    write("maps/15/wn15-30.noun", "00000015 00000004 0.2 00000005 0.8 \n00000016 00000006 1 \n")
    write("maps/16/wn16-30.noun", "00000015 00000009 1\n00000016 00000002 0.5 00000003 0.5 p\n")
    write("maps/README", "Two maps of offsets and one of ids.\n")
    return write(
        "maps/babelnet.tsv", "bn:01n\twn:00000005n\nbn:02n\twn:00000006n\nbn:03a\twn:00000002s\n"
    ).parent
