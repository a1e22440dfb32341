"""The form under which a word is looked up, so that its ways of being written count as one.

Corpora escape brackets and slashes, and real text has curly quotes, ligatures, decomposed accents
and invisible characters. Results always give back the word as it came in.
"""

import unicodedata

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH
from libc.string cimport memchr


cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object)

cdef dict BRACKETS = {
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "(", "-RSB-": ")", "-LCB-": "(", "-RCB-": ")",
    "[": "(", "]": ")", "{": "(", "}": ")",
}
cdef dict PUNCTUATION_FORMS = {
    "“": "``", "„": "``", "«": "``", "”": "''", "»": "''", "‘": "`", "—": "--", "―": "--",
    "–": "--", "£": "$", "€": "$", "¥": "$",
}
cdef dict LETTERS = str.maketrans(
    "‘’ʼ′“”‐‑‒–−", "''''\"\"-----", "\xad\u200b\u200c\u200d\u2060\ufeff"
)


cdef object normalize_word(word):
    cdef Py_ssize_t length = PyUnicode_GET_LENGTH(word)
    cdef const char* chars = <const char*>PyUnicode_DATA(word)
    if not PyUnicode_IS_ASCII(word):
        if word in PUNCTUATION_FORMS:
            return PUNCTUATION_FORMS[word]
        word = unicodedata.normalize("NFKC", word.replace("´", "'").translate(LETTERS))
        return normalize_word(word) if PyUnicode_IS_ASCII(word) else word
    if (length == 1 and chars[0] >= c'[' and not c'a' <= chars[0] <= c'z') or (
        length == 5 and chars[0] == c'-'
    ):
        return BRACKETS.get(word, word)
    if memchr(chars, c'\\', length):
        return word.replace("\\/", "/").replace("\\*", "*")
    return word


cdef inline bint is_straight_quote(word):
    return PyUnicode_GET_LENGTH(word) == 1 and (<str>word)[0] == '"'


def normalize_words(list words not None, ends):
    """Return each word's normalized form. A straight quote opens or closes by its position."""
    cdef list forms = words[:]
    cdef Py_ssize_t i, start = 0, stop
    cdef bint inside
    for stop in ends:
        inside = False
        for i in range(start, min(stop, len(words))):
            word = words[i]
            if not isinstance(word, str):
                raise TypeError(f"a word must be a string, got {word!r:.80}")
            form = normalize_word(word)
            if is_straight_quote(form):
                inside = not inside and not is_closing_quote(words, i, start, min(stop, len(words)))
                form = "``" if inside else "''"
            if form is not word:
                forms[i] = form
        start = max(stop, 0)
    return forms


cdef bint is_closing_quote(
    list words, Py_ssize_t quote, Py_ssize_t start, Py_ssize_t stop
) except -1:
    """Whether a quote with no opening one in its sentence ends a quotation all the same."""
    cdef Py_ssize_t i
    if quote == start or quote == stop - 1:
        return quote != start
    if words[quote - 1] not in (",", ".", "?", "!"):
        return False
    for i in range(quote + 1, stop):
        if words[i] == '"':
            return False
    following = words[quote + 1]
    return isinstance(following, str) and not following[:1].isupper()


def find_escaped_brackets(list words not None):
    """Return the indices of words such as ``-LRB-``."""
    cdef Py_ssize_t i
    return [i for i in range(len(words)) if is_escaped_bracket(words[i])]


cdef inline bint is_escaped_bracket(word) except -1:
    return (
        isinstance(word, str) and PyUnicode_GET_LENGTH(word) == 5
        and (<const char*>PyUnicode_DATA(word))[0] == c'-' and word in BRACKETS
    )


def normalize_tags(list tags not None):
    """Return tags with one spelling of brackets, and the empty string for None."""
    cdef list forms = tags[:]
    cdef Py_ssize_t i
    for i in range(len(tags)):
        tag = tags[i]
        if tag is None:
            forms[i] = ""
        elif not isinstance(tag, str):
            raise TypeError(f"a tag must be a string, got {tag!r:.80}")
        elif PyUnicode_GET_LENGTH(tag) == 5:
            forms[i] = BRACKETS.get(tag, tag)
    return forms
