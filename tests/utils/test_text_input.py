"""Decoding and line splitting of users' files."""

import codecs
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nltk_mbsp import ShallowParser, Tokenizer
from nltk_mbsp.utils.text_input import lines_of, read_lines, read_pieces

TEXT = "Café £5\r\nnaïve\r\n"


@pytest.fixture
def decode(tmp_path):
    def decode_bytes(data, encoding=None):
        (tmp_path / "input").write_bytes(data)
        return "".join(read_pieces(tmp_path / "input", encoding))

    return decode_bytes


@pytest.mark.parametrize("encoding", [None, "cp1252"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be"])
def test_byte_order_mark_decides_the_encoding(decode, codec, encoding):
    assert decode(f"\ufeff{TEXT}".encode(codec), encoding) == TEXT


@pytest.mark.parametrize("text", ["£5", "", "é", 'charset="windows-1252" café'])
def test_default_encoding_is_utf8(decode, text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("codec", ["cp1252", "mac_roman", "latin-1", "utf-16-le", "utf-32"])
def test_python_codec_names_are_accepted(decode, codec):
    assert decode(TEXT.encode(codec), codec) == TEXT


@pytest.mark.parametrize(
    "data",
    [
        "café\nok\n".encode() + b"it\x92s",
        "a\rb\rcafé".encode("mac_roman"),
        "a\r\nb\r\nŁódź".encode("latin2"),
        "a\nb\n日本語".encode("shift_jis"),
        codecs.BOM_UTF8 + b"a\nb\n\xc3",
    ],
)
def test_invalid_byte_error_names_line_and_option(decode, data):
    with pytest.raises(ValueError, match=r"line 3: the byte 0x.*-e cp1252"):
        decode(data)


def test_unmarked_utf16_is_refused(decode):
    with pytest.raises(ValueError, match="-e utf-16-le"):
        decode("Owls hunt.".encode("utf-16-le"))


@pytest.mark.parametrize("encoding", ["nosuch", "base64"])
def test_unknown_or_binary_codec_is_refused(decode, encoding):
    with pytest.raises(ValueError, match=encoding):
        decode(b"text", encoding)


@given(st.lists(st.text("a\r\n", max_size=4)))
def test_piece_boundaries_do_not_change_lines(pieces):
    assert list(lines_of(pieces, "text")) == "".join(pieces).splitlines(keepends=True)


def test_read_lines_translates_line_ends(tmp_path):
    (tmp_path / "input").write_bytes(b"a\r\nb\rc\nd")
    assert list(read_lines(tmp_path / "input")) == ["a\n", "b\n", "c\n", "d"]


@pytest.mark.parametrize("tokenizer", [Tokenizer(), None])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_offsets_index_the_untranslated_text(tmp_path, tokenizer, line_end):
    text = "Owls hunt .\n\nMice hide .\n".replace("\n", line_end)
    (tmp_path / "input").write_bytes(text.encode())
    parser = ShallowParser(tokenizer=tokenizer, tagger=None, lemmatizer=None)
    [batch] = parser.stream(read_pieces(tmp_path / "input"))
    assert batch.ends == [3, 6]
    assert [text[start:stop] for start, stop in batch.spans] == batch.words


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_one_end_of_file_ends_terminal_input():
    controller, terminal = os.openpty()
    os.write(controller, b"Owls hunt.\n\x04")
    command = [sys.executable, "-m", "nltk_mbsp", "parse", "-O"]
    try:
        output = subprocess.check_output(command, stdin=terminal, timeout=60)
    finally:
        os.close(controller)
        os.close(terminal)
    assert output == b"Owls hunt .\n"
