"""Column files and tables that have a plausible but wrong reading."""

import pytest

from nltk_mbsp.corpus.tables import read_header
from nltk_mbsp.text.column_files.layout import ColumnLayout
from nltk_mbsp.text.column_files.table import parse_table


@pytest.mark.parametrize(
    "text",
    [
        "sentence_id,word,tag\ns0,Owls,NNS\ns0,fly,VBP\ns1,Go,VB",
        "sentence_id,word,tag\n1,Owls,NNS\n1,fly,VBP\n3,Go,VB",
        "word,tag,sentence\nOwls,NNS,1\nfly,VBP,1\nGo,VB,2",
    ],
)
def test_sentence_column_gives_sentence_ends(text):
    table = parse_table("input", text.splitlines(True))
    assert ColumnLayout(table, None).find_sentence_ends() == [2, 3]


def test_empty_sentence_cell_continues_the_sentence():
    rows = ["Sentence: {},Owls,NNS\n", ",fly,VBP\n", ",south,RB\n", ",.,.\n"]
    lines = ["Sentence #,Word,POS\n", *(row.format(number) for number in (1, 2) for row in rows)]
    assert ColumnLayout(parse_table("input", lines), None).find_sentence_ends() == [4, 8]


@pytest.mark.parametrize("words", [["1,5", "2,5"], [",", ",", "a"], ["a/b", "c/d"]])
def test_separators_in_scored_words_are_text(words):
    table = parse_table("input", [f"{word} O B-NP\n" for word in words], keep_document_rows=True)
    assert table.width == 3 and list(table.get_column(0)) == words


def test_byte_order_mark_of_a_concatenated_file_is_removed():
    table = parse_table("input", ["A\tDT\n", "\n", "\ufeffThe\tDT\n"])
    assert list(table.get_column(0)) == ["A", "The"]


def test_data_row_is_not_a_header():
    lines = ["id,type,body\n", "1,image,Hello\n", "2,text,Second\n"]
    with pytest.raises(ValueError, match="has no column 'text'"):
        read_header(iter(lines), "text", "input.csv")
