"""Senseval, AnCora, all-words XML, SemCor and SenSem."""

import bz2
from collections import Counter

import pytest

from vsdb import VsdbError


def sample(*bodies, item="banco.n"):
    instances = "".join(f'<instance id="i{n}">{body}</instance>\n' for n, body in enumerate(bodies, 1))
    return f'<corpus><lexelt item="{item}">\n{instances}</lexelt></corpus>'


BANK = "<context>un <head>banco</head></context>"


def test_a_key_without_accents_answers_the_instances(read, samples):
    found = read(samples / "senseval.xml", key=samples / "senseval.key")
    assert found.senses == [("órgano", ["2"]), ("abrieron", ["1", "3"])]
    assert [(label.lemma, label.pos) for _, label in found.labels] == [("órgano", "NOUN"), ("abrir", "VERB")]


def test_keys_with_backspaces_weights_and_comments(read, write):
    key = write("banco i1 1\b3 \r\nbanco i2 a/0.5 U !! unsure\r\nbanco i2 b\r\n", "key")
    assert read(sample(BANK, BANK), key=key).senses == [("banco", ["3"]), ("banco", ["a", "U", "b"])]


def test_ids_that_repeat_across_items_get_their_own_answers(read, write):
    text = sample(BANK).replace("</corpus>", sample(BANK, item="caja.n").replace("<corpus>", ""))
    assert read(text, key=write("caja i1 b\nbanco i1 a\n", "key")).senses == [
        ("banco", ["a"]),
        ("banco", ["b"]),
    ]


def test_several_answers_and_heads(read):
    found = read(
        sample(
            '<answer senseid="a"/><answer senseid="b"/>'
            "<context><head>banco</head> y <head>bancos</head></context>",
            "<context>el <head>banco</head> <head>central</head></context>",
            "<context><previous><head>Bancos</head>.</previous>"
            "<target>Un <head>banco</head>.</target></context>",
            "<context>nada</context>",
        )
    )
    assert found.senses == [("banco", ["a", "b"]), ("banco central", []), ("banco", [])]
    assert found.passages[2:] == ["Bancos.", "Un banco."]
    assert len(found.set_aside) == 2
    assert found.faults == [(5, "the instance has no <head> in a <context>")]


def test_a_bare_ampersand_loses_no_text(read):
    found = read(
        sample("<context>AT&T & R&D; &amp; &eacute;l <head>banco</head> <![CDATA[a & b]]></context>")
    )
    assert (found.passages, found.senses) == (["AT&T & R&D; & él banco a & b"], [("banco", [])])


def test_items_with_no_root_and_tagged_words(read):
    words = '<wf pos="DT">a</wf> <head> <wf pos="NN">line</wf></head> <s/> <wf pos="RB">so</wf>'
    found = read(f'<lexelt item="line-n"><instance id="a"><context>{words}</context></instance></lexelt>' * 2)
    assert found.column("xpos") == ["DT NN", "RB"] * 2
    assert [(target, label.lemma, label.pos) for target, label in found.labels] == [
        ("line", "line", "NOUN")
    ] * 2


def test_unmatched_keys_and_instances_are_counted_across_files(cli, write):
    files = write(sample(BANK, BANK), "a.xml"), write(sample(BANK).replace("i1", "j1"), "b.xml")
    key = write("banco i1 a\nbanco j1 b\nbanco k1 c\nbanco k2 c\n", "answers")
    notices = cli("load", *files, "--corpus", "c", "--key", key, "--no-tag").stderr
    assert "2, because a key line with no instance" in notices
    assert "1, because an instance with no key line" in notices
    assert [row["senses"] for row in cli.rows("sql", "FROM instances ORDER BY instance_id")] == [
        ["a"],
        [],
        ["b"],
    ]


def test_a_wrong_key_is_refused(read, write, samples):
    with pytest.raises(VsdbError, match="no line of this key"):
        read(sample(BANK), key=write("caja j1 a\n", "key"))
    with pytest.raises(VsdbError, match="--key goes with"):
        read(samples / "ancora.xml", key=samples / "senseval.key")


def test_a_declared_language_overrules_the_default_but_not_the_user(cli, write):
    command = "load", write(sample(BANK).replace("<corpus>", '<corpus lang="English">')), "--corpus", "c"
    assert "--lang en" in cli(*command, status=1).stderr
    assert "is loaded as 'es'" in cli(*command, "--lang", "es", "--no-tag").stderr


def test_a_folder_finds_its_key_and_skips_its_notes(read, write):
    write("banco i1 a\n", "key")
    write("How to score the answers.", "about.txt")
    found = read(write(sample(BANK), "test.xml").parent)
    assert (found.senses, found.skipped) == ([("banco", ["a"])], ["about.txt", "key"])


def test_a_file_without_answers_names_the_option(cli, write):
    assert "--key" in cli("load", write(sample(BANK)), "--corpus", "c", "--no-tag").stderr


def test_an_item_takes_the_accents_and_tag_of_most_of_its_targets(db, write):
    word = '<context><head><wf pos="{}" lemma="órgano">órgano</wf></head></context>'
    db.load(write(sample(*map(word.format, ["AQ0MS0", "NCMS000", "NCMS000"]), item="organo")), "c")
    assert db.sql("SELECT DISTINCT item, lemma, pos FROM instances").rows == [("organo", "órgano", "NOUN")]


def test_ancora_has_senses_and_nothing_annotated_with_them(read, samples):
    found = read(samples / "ancora.xml")
    assert found.senses == [
        ("órgano", ["16:00000011", "16:00000012"]),
        ("sonó", ["verb.sonar.1"]),
        ("abrieron", ["verb.abrir.2"]),
        ("puertas", ["16:00000013"]),
    ]
    given = {
        name
        for sentence in found.sentences
        for word in sentence
        for name in word
        if word[name] not in (None, -1)
    }
    assert given == {"form", "lemma", "xpos"}


def test_ancora_numbers_and_a_full_stop_outside_its_sentence(db, write):
    db.load(
        write('<article><sentence><z lem="5" wd="5"/></sentence><f lem="." pos="fp" wd="."/></article>'), "c"
    )
    assert db.sql("SELECT position, upos FROM tokens ORDER BY 1").rows == [(1, "NUM"), (2, "PUNCT")]


def test_all_words(read, samples):
    found = read(samples / "words.data.xml", key=samples / "words.gold.key.txt")
    assert found.senses == [("sonó", ["bn:00000001v"]), ("abrieron", ["bn:00000002v", "bn:00000003v"])]
    assert found.column("upos")[0] == "DET NOUN VERB PUNCT"


def test_semcor(read, samples):
    found = read(samples / "semcor.xml", lang="en")
    assert found.senses == [("Núñez", ["person%1:03:00::"]), ("played", ["play%2:36:00::", "play%2:36:01::"])]
    assert found.column("lemma") == ["Núñez play None organ ."]
    assert found.set_aside == ["a sense that WordNet no longer has"]


def test_sensem_keeps_its_split_parse_and_synsets(db, samples, write):
    db.load(write(bz2.compress((samples / "sensem.conll").read_bytes()), "sensem.conll.bz2"), "c")
    assert db.sql(
        "SELECT position, lemma, senses, synsets, split FROM instances ORDER BY instance_id"
    ).rows == [
        (3, "sonar", ["sonar-1"], [], "train"),
        (3, "abrir", ["abrir-2"], ["01346003-v"], "test"),
    ]
    assert db.sql("SELECT dependent FROM dependencies WHERE relation = 'obj'").rows == [("puerta",)]


@pytest.mark.parametrize(
    "text",
    [
        "META:sensem    verb_lemma:ir    verb_position:1    sensem_sense:ir-2\n"
        "1    Va    ir    VMIP3S0    -    -\n",
        "META:sensem main_lemma:ir main_lemma_index:- sense:ir-2\n"
        "1  Va   ir  VMIP3S0 VMI  pos=verb  - 0 root\n",
    ],
)
def test_sensem_older_fields_and_other_columns(read, text):
    found = read(text)
    assert (found.senses, found.column("xpos")) == ([("Va", ["ir-2"])], ["VMIP3S0"])


@pytest.mark.parametrize(
    ("lemmas", "listed", "sense", "outcome"),
    [
        ("ir a ir", "3", "1", 2),
        ("haber ir a ir", "1,2", "1", 1),
        ("a a a a ir", "1", "1", 4),
        ("ir a a a a ir", "5", "1", 5),
        ("irse", "-", "1", 0),
        ("ir a ir", "2", "1", "a sentence in which several words could be the verb"),
        ("ir a ir", "-", "1", "a sentence in which several words could be the verb"),
        ("a", "1", "1", "a sentence with no verb"),
        ("ir", "1", "-", "a sentence with no sense"),
    ],
)
def test_sensem_recovers_a_misplaced_target_only_if_it_is_unambiguous(read, lemmas, listed, sense, outcome):
    words = list(enumerate(lemmas.split(), 1))
    conll = f"META:sensem\tmain_lemma:ir\tmain_lemma_index:{listed}\tsense:{sense}\n"
    conll += "".join(f"{n}\tx\t{lemma}\tVM\t-\t-\n" for n, lemma in words)
    xml = "".join(f'<g><w id_sensem="{n}.1" forma="x" lema="{lemma}"/></g>' for n, lemma in words)
    for text in conll, f'<r><s lema_verbo="ir" verbo="{listed}" sentido="{sense}">{xml}</s></r>':
        found = read(text)
        assert [label.start for _, label in found.labels] + found.set_aside == [outcome]


def test_the_databank_picks_the_verb_among_the_marked_words(read):
    def sentence(*marked):
        words = "".join(f'<word verb="true">{form}</word>' for form in marked)
        return (
            f'<sentence><lexical verb="abrir" sense="2"/><content><word>Ya</word>{words}</content></sentence>'
        )

    found = read(f"<r><g>{sentence('ha', 'abierto', 'se')}{sentence()}</g></r>")
    assert (found.senses, found.set_aside) == ([("abierto", ["2"])], ["a sentence with no verb"])


@pytest.mark.parametrize(
    ("path", "key", "lang", "instances"),
    [
        ("senseval2-es", None, "es", 2225),
        ("senseval3-samples/English-dev.xml", "senseval3-samples/English-dev.key", "en", 1985),
        ("senseval3-samples/partido_instancecorpus_senseval.xml", None, "es", 120),
        ("all-words/dev-es.data.xml", "all-words/dev-es.gold.key.txt", "es", 452),
    ],
)
def test_every_instance_of_the_real_sets_has_an_answer(read, shared, path, key, lang, instances):
    found = read(shared / path, key=key and shared / key, lang=lang)
    assert Counter(bool(senses) for _, senses in found.senses) == {True: instances}
    assert not found.rejected
