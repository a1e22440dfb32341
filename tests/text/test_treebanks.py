import pytest
from nltk import Tree

from benchmarks.suites.relations import against_dependencies
from nltk_mbsp import schemes
from nltk_mbsp.text.treebank.conllu_reader import read_dependencies
from nltk_mbsp.text.treebank.penn_conversion import from_treebank, treebank_columns
from nltk_mbsp.text.universal import conllu_columns, read_conllu


def chunks(columns):
    spans = schemes.spans(columns.chunks)
    return {start: " ".join(columns.words[start:stop]) for start, stop, _ in spans}


def roles(columns):
    text = chunks(columns)
    return "; ".join(f"{text[a]} {role} {text[verb]}" for a, verb, role in columns.relations)


def anchors(columns):
    text = chunks(columns)
    return {" ".join(columns.words[a:b]): text.get(anchor) for a, b, anchor in columns.pnps}


def convert(tree):
    return treebank_columns([Tree.fromstring(tree)])


def test_chunks_end_at_their_heads():
    columns = convert(
        """(S (NP-SBJ-1 (NP (NNP Ann) (POS 's)) (ADJP (RB very) (JJ old)) (NN owl))
        (VP (MD may) (RB not) (VP (VB want) (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB fly)
        (PRT (RP off)) (SBAR-PRP (IN because) (S (NP-SBJ (PRP it))
        (VP (VBZ is) (ADJP-PRD (RB too) (JJ cold)))))))))) (. .))"""
    )
    found = [(kind, chunks(columns)[start]) for start, _, kind in schemes.spans(columns.chunks)]
    assert found == [
        *[("NP", "Ann"), ("NP", "'s very old owl"), ("VP", "may not want to fly"), ("PRT", "off")],
        *[("SBAR", "because"), ("NP", "it"), ("VP", "is"), ("ADJP", "too cold")],
    ]


def test_a_denial_joins_only_the_verb_before_it():
    joined = convert("(SQ (VBZ is) (RB n't) (NP-SBJ (PRP it)))")
    apart = convert("(SQ (VBZ is) (NP-SBJ (PRP it)) (RB not))")
    assert (joined.chunks, apart.chunks) == (["B-VP", "I-VP", "B-NP"], ["B-VP", "B-NP", "O"])


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (
            """(S (NP-SBJ (NP (NNS owls)) (CC and) (NP (NNS bats)))
            (VP (VP (VBP wake)) (CC and) (VP (VBP hunt) (NP (NNS moths)))))""",
            "owls SBJ wake; bats SBJ wake; owls SBJ hunt; bats SBJ hunt; moths OBJ hunt",
        ),
        (
            """(NP (NP (NNS mice)) (SBAR (WHNP-1 (WDT that))
            (S (NP-SBJ (NNS owls)) (VP (VBP eat) (NP (-NONE- *T*-1))))))""",
            "that OBJ eat; owls SBJ eat",
        ),
        (
            """(NP (NP (NNS mice)) (SBAR (WHNP-1 (-NONE- 0))
            (S (NP-SBJ (NNS owls)) (VP (VBP eat) (NP (-NONE- *T*-1))))))""",
            "mice OBJ eat; owls SBJ eat",
        ),
        (
            "(S (NP-SBJ-1 (NNS mice)) (VP (VBP are) (VP (VBN eaten) (NP (-NONE- *-1)))))",
            "mice SBJ are eaten",
        ),
        (
            """(S (NP-SBJ (PRP we)) (VP (VBD told) (NP-1 (PRP her))
            (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB go))))))""",
            "we SBJ told; her OBJ told; her SBJ to go",
        ),
        (
            "(S (NP-SBJ (PRP we)) (VP (VBD left) (PP-TMP (IN at) (NP (NN noon)))))",
            "we SBJ left; at TMP left; noon TMP left",
        ),
        ("(S (NP-SBJ-1 (-NONE- *T*-1)) (VP (VBD left)))", ""),
    ],
)
def test_roles_in_trees(tree, expected):
    assert roles(convert(tree)) == expected


def test_anchors_in_trees():
    columns = convert(
        """(S (PP (IN In) (NP (NNP May))) (NP-SBJ (PRP we)) (VP (VBD ate)
        (NP (NP (NN pizza)) (PP (IN with) (NP (NNS olives)))) (PP (IN by) (NP (NN hand)))))"""
    )
    assert anchors(columns) == {"In May": "ate", "with olives": "pizza", "by hand": "ate"}


def test_nltk_treebank_keeps_its_words(nltk_data):
    nltk_data("corpora/treebank")
    from nltk.corpus import treebank

    trees = treebank.parsed_sents()[:300]
    for sentence, tree in zip(from_treebank(trees), trees, strict=True):
        assert sentence.chunk_tree().leaves() == [x for x in tree.pos() if x[1] != "-NONE-"]


def test_what_is_not_a_penn_tree():
    with pytest.raises(TypeError, match="put one tree in a list"):
        from_treebank(Tree.fromstring("(S (NN owl))"))
    with pytest.raises(ValueError, match="a tag over each word"):
        from_treebank([Tree("S", [Tree("NP", [("owl", "NN")])])])
    with pytest.raises(ValueError, match="levels deep"):
        convert("(S " * 300 + "(NN owl)" + ")" * 300)


def conllu(tmp_path, rows):
    """Each row has an id, a word, a UPOS tag, a head and a relation."""
    lines = [
        "\t".join([name, word, word.lower(), tag, "_", "_", head, label, "_", "_"])
        for name, word, tag, head, label in map(str.split, rows.split(";"))
    ]
    (tmp_path / "a.conllu").write_text("# a comment\n" + "\n".join(lines), "utf-8")
    return tmp_path / "a.conllu"


def test_dependencies_in_another_language(tmp_path):
    rows = """1 Die DET 2 det; 2 Eule NOUN 3 nsubj; 3 jagt VERB 0 root; 4 Mäuse NOUN 3 obj;
    5-6 im _ _ _; 5 in ADP 7 case; 6 dem DET 7 det; 7 Wald NOUN 3 obl"""
    columns = read_conllu(conllu(tmp_path, rows)).columns()
    assert (columns.tags[1], columns.lemmas[1]) == ("NOUN", "eule")
    assert roles(columns) == "Die Eule SBJ jagt; Mäuse OBJ jagt"
    assert anchors(columns) == {"in dem Wald": "jagt"}


def test_a_copula_is_the_verb(tmp_path):
    rows = "1 Owls NOUN 4 nsubj; 2 are AUX 4 cop; 3 very ADV 4 advmod; 4 quiet ADJ 0 root"
    assert roles(conllu_columns(conllu(tmp_path, rows))) == "Owls SBJ are; very quiet PRD are"


def test_an_outer_copula_takes_only_its_own_subject(tmp_path):
    rows = """1 Truth NOUN 5 nsubj:outer; 2 is AUX 5 cop; 3 that SCONJ 5 mark; 4 owls NOUN 5 nsubj;
    5 can AUX 0 root"""
    assert roles(conllu_columns(conllu(tmp_path, rows))) == "Truth SBJ is; owls SBJ can"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1 a X 0 root; 3 b X 1 dep", "line 3: expected word 2"),
        ("1 a X 0 root; 2 b X 7 dep", "line 3: the head must be a number from 0 to 2"),
        ("1 a X 2 dep; 2 b X 1 dep", "line 2: .* circle"),
    ],
)
def test_bad_conllu_names_its_line(tmp_path, rows, message):
    with pytest.raises(ValueError, match=message):
        read_conllu(conllu(tmp_path, rows))


def test_older_names_of_relations(tmp_path):
    rows = "1 Owls NOUN 2 nsubjpass; 2 fed VERB 0 root; 3 mice NOUN 2 dobj"
    assert roles(conllu_columns(conllu(tmp_path, rows))) == "Owls SBJ fed; mice OBJ fed"


def test_spaces_are_not_tabs(tmp_path):
    (tmp_path / "a").write_text("\n1 a a X X _ 0 root _ _\n")
    with pytest.raises(ValueError, match=r"line 2: .* 10 fields"):
        read_conllu(tmp_path / "a")


def test_ewt_keeps_its_words_and_edges(shared):
    import conllu as peer

    from nltk_mbsp.utils.text_input import read_lines

    path = shared("corpora/ewt/dev.conllu.gz")
    columns, gold = conllu_columns(path), list(read_dependencies(path))
    tokens = [t for s in peer.parse("".join(read_lines(path))) for t in s if type(t["id"]) is int]
    assert list(zip(columns.words, columns.tags)) == [(t["form"], t["xpos"]) for t in tokens]
    for role in ("SBJ", "OBJ"):
        assert min(against_dependencies(columns, gold, role)) > 0.96
