# cython: wraparound=True
# (No pointer wraps around; this only stops Cython from warning about cursor[-1].)
"""Reads tokens from text that arrives in pieces.

A step looks at most MAX_LOOKAHEAD characters ahead, and waits until that many are there. Of the
text
behind, it sees only a few fields. Only the end of a comment, script or style is sought further, up
to MAX_HIDDEN_LENGTH. So the pieces' lengths change nothing, and time is linear.
"""

from cpython.mem cimport PyMem_RawFree, PyMem_RawRealloc
from libc.string cimport memmove, memset

from nltk_mbsp._native.tokenizer.character_classes cimport (
    BLOCK_TAG, BULLET, PARAGRAPH_BREAK, SOFT_HYPHEN, Text, starts_with, encode_characters, is_alnum,
    is_gap,
    is_letter, is_newline, is_lowercase, scan_word,
)
from nltk_mbsp._native.tokenizer.token_rules cimport (
    ADDRESS, BR_TAG, BREAK, EXCLAMATION, INITIALS, LINE, OTHER, PERIOD, SHORTENED, SPACE, WORD,
    TokenRules, Token,
)
from nltk_mbsp._native.tokenizer.recognizers cimport (
    LETTERED, MAX_ITEM_LENGTH, parse_list_marker, marker_follows, scan_line_break, scan_url_path,
    scan_tag,
)


cdef extern from "Python.h":
    Py_UCS4* PyUnicode_AsUCS4(
        object text, Py_UCS4* buffer, Py_ssize_t capacity, int null
    ) except NULL
    str PyUnicode_FromKindAndData(int token_type, const void* characters, Py_ssize_t count)

cdef enum:
    MAX_TOKEN_LENGTH = 4096
    PADDING = 32  # zeros after the text, so that a rule may peek without a check
    MAX_LOOKAHEAD = MAX_TOKEN_LENGTH + 1024
    # Tokens that may stand between a space and a word in a user's range.
    MAX_LEADING_PUNCTUATION = 4
    ZERO_WIDTH = 0x200B
    SPACE_SEARCH_LENGTH = 40  # characters
    MAX_HIDDEN_LENGTH = 1 << 24
    MAX_TERMINATOR_LENGTH = 8

cdef enum:  # elements whose content is not text
    COMMENT, SCRIPT, STYLE

cdef const char** TERMINATORS = [b"-->", b"</script", b"</style"]

LONGEST_TOKEN = MAX_TOKEN_LENGTH


cdef int resize(void* address, Py_ssize_t size) except -1 nogil:
    cdef void* resized = PyMem_RawRealloc((<void**>address)[0], size)
    if resized == NULL:
        with gil:
            raise MemoryError
    (<void**>address)[0] = resized
    return 0


cdef class Lexer:
    def __cinit__(self, TokenRules rules not None, bint strips_markup, protect, is_hyphenated_word):
        self.is_hyphenated_word = is_hyphenated_word
        self.rules, self.strips_markup, self.protect = rules, strips_markup, protect
        self.gap = SPACE | LINE | BREAK
        self.previous.token_type = OTHER
        self.append("")

    def __dealloc__(self):
        PyMem_RawFree(self.characters)
        PyMem_RawFree(self.codes)
        PyMem_RawFree(self.tokens)
        PyMem_RawFree(self.spellings)

    cdef int append(self, str text) except -1:
        cdef Py_ssize_t unread = self.size - self.position, added = len(text)
        if self.position > unread:
            memmove(self.characters, self.characters + self.position, unread * sizeof(Py_UCS4))
            memmove(self.codes, self.codes + self.position, unread)
            self.dropped += self.position
            self.position, self.size = 0, unread
        if self.size + added + PADDING > self.text_capacity:
            resize(&self.characters, (2 * self.size + added + 4 * PADDING) * sizeof(Py_UCS4))
            resize(&self.codes, 2 * self.size + added + 4 * PADDING)
            self.text_capacity = 2 * self.size + added + 4 * PADDING
        PyUnicode_AsUCS4(text, self.characters + self.size, added, False)
        encode_characters(self.characters + self.size, self.codes + self.size, added)
        self.size += added
        memset(self.codes + self.size, 0, PADDING)
        return 0

    cdef int read(self) except -1 nogil:
        """Add the next token, or return 0 if that takes more text."""
        cdef Text end = self.codes + self.size, start, stop = self.codes + self.position, limit
        cdef Text protected_stop
        cdef Py_ssize_t min_length = 1 if self.finished else MAX_LOOKAHEAD
        while True:
            start = stop
            self.position = start - self.codes
            if end - start < min_length:
                return 0
            stop = self.skip(start)
            if stop == NULL:
                return 0
            if stop == start:
                break

        if self.count == self.token_capacity:
            resize(&self.tokens, (2 * self.count + 64) * sizeof(Token))
            self.token_capacity = 2 * self.count + 64
        limit = min(end, start + MAX_TOKEN_LENGTH)
        if self.spelling_size + (limit - start) > self.spelling_capacity:
            resize(&self.spellings, (2 * self.spelling_size + (limit - start)) * sizeof(Py_UCS4))
            self.spelling_capacity = 2 * self.spelling_size + (limit - start)

        if self.gap & (LINE | BR_TAG):
            self.detect_list_item(start)
        cdef Token* token = self.tokens + self.count
        token.start, token.spelling = self.dropped + self.position, self.spelling_size
        token.gap, token.traits, token.first = self.gap, 0, start[0]
        token.in_marker = token.start < self.marker_stop
        stop = min(limit, self.rules.scan_token(start, limit, token, &self.previous))
        if (
            stop < limit and self.character(stop) == ZERO_WIDTH
            and self.join_zero_width(stop, limit)
        ):
            stop = min(limit, self.rules.scan_token(start, limit, token, &self.previous))
        if self.protect is not None:
            protected_stop = self.scan_protected(start, limit, token)
            if protected_stop > stop or protected_stop == stop and token.token_type == SHORTENED:
                stop, token.traits = protected_stop, 0
                token.token_type = INITIALS if stop[-1] == c"." else WORD
        if token.token_type <= ADDRESS and (stop[0] == c"-" or stop[-1] in (c"-", SOFT_HYPHEN)):
            stop = self.join_lines(start, stop, limit, token)
        else:
            self.append_spelling(start, stop)
        self.position = stop - self.codes
        token.stop, token.last = self.dropped + self.position, stop[-1]
        token.length = self.spelling_size - token.spelling
        self.previous, self.gap = token[0], 0
        self.count += 1
        return 1

    cdef inline unsigned int character(self, Text cursor) noexcept nogil:
        return self.characters[cursor - self.codes]

    cdef bint join_zero_width(self, Text cursor, Text limit) noexcept nogil:
        """Turn a word's zero-width spaces into soft hyphens, if the text has ordinary spaces."""
        cdef Text ahead = cursor
        while not self.has_spaces and ahead < min(limit, cursor + SPACE_SEARCH_LENGTH):
            self.has_spaces = self.character(ahead) == 32
            ahead += 1
        cdef bint is_joined = False
        while self.has_spaces and cursor < limit and self.character(cursor) == ZERO_WIDTH:
            # Scripts such as Thai mark the ends of their words with them.
            if not (c"a" <= (cursor[-1] | 32) <= c"z" and c"a" <= (cursor[1] | 32) <= c"z"):
                break
            self.codes[cursor - self.codes], is_joined = SOFT_HYPHEN, True
            cursor = scan_word(cursor, limit)
        return is_joined

    cdef Text skip(self, Text cursor) noexcept nogil:
        """Step over one piece of what lies between tokens. Return NULL if that takes more text."""
        if cursor[0] == c" ":
            self.gap |= SPACE
            self.has_spaces |= self.character(cursor) == 32
            return cursor + 1
        if is_newline(cursor[0]) or cursor[0] == PARAGRAPH_BREAK:
            if self.gap & LINE or cursor[0] == PARAGRAPH_BREAK:
                self.gap |= BREAK
            self.gap |= SPACE | LINE
            return cursor + 1 + starts_with(cursor, b"\r\n")
        return self.skip_markup(cursor) if self.strips_markup else cursor

    cdef Text skip_markup(self, Text cursor) noexcept nogil:
        cdef Text end = self.codes + self.size, stop, name, content_end
        if starts_with(cursor, b"&nbsp;"):
            self.gap |= SPACE
            return cursor + 6
        if cursor[0] != c"<":
            return cursor
        if starts_with(cursor, b"<!--"):
            stop = self.find_terminator(cursor, COMMENT)
            return stop if stop == NULL or stop == cursor else stop + 3
        stop = scan_tag(cursor, min(end, cursor + MAX_TOKEN_LENGTH), self.rules.lexicon)
        if stop == cursor:
            return cursor
        content_end = stop
        if stop[-2] != c"/":
            if starts_with(cursor, b"<script") and not is_alnum(cursor[7]):
                content_end = self.find_terminator(cursor, SCRIPT)
            elif starts_with(cursor, b"<style") and not is_alnum(cursor[6]):
                content_end = self.find_terminator(cursor, STYLE)
        if content_end == NULL or content_end == cursor:
            return content_end
        name = cursor + 1 + (cursor[1] == c"/")
        if self.rules.lexicon.find(name, scan_word(name, stop)) & BLOCK_TAG:
            self.gap |= SPACE | BREAK
        if starts_with(cursor, b"<br") and not is_alnum(cursor[3]):
            self.gap |= BREAK if self.gap & BR_TAG else SPACE | BR_TAG
        self.gap &= ~LINE  # a line that holds only a tag is not blank
        return content_end

    cdef Text find_terminator(self, Text start, int element) noexcept nogil:
        """Return where the element at ``start`` ends, or ``start`` if it is unclosed.

        Return NULL if that takes more text. No character is searched twice for one terminator.
        """
        cdef Py_ssize_t first = start - self.codes, limit = first + MAX_HIDDEN_LENGTH
        cdef Py_ssize_t available = self.size - (0 if self.finished else MAX_TERMINATOR_LENGTH)
        cdef Py_ssize_t offset = max(first + 2, self.searched_until[element] - self.dropped)
        cdef Py_ssize_t stop = min(limit, available)
        while offset < stop and not starts_with(self.codes + offset, TERMINATORS[element]):
            offset += 1
        self.searched_until[element] = self.dropped + offset
        if offset < stop:
            return self.codes + offset
        return start if self.finished or limit <= available else NULL

    cdef void detect_list_item(self, Text start) noexcept nogil:
        """Wrapping can put "5." or a dash first on a line, so a marker needs a second sign."""
        cdef int marker = parse_list_marker(start)
        if not marker:
            return
        cdef Text stop = start + 1
        while marker > 0 and stop[0] != c" ":
            stop += 1
        cdef bint is_item = self.gap & BREAK, follows_colon = self.previous.last == c":"
        cdef bint is_near_marker = self.dropped + self.position - self.marker_stop < MAX_ITEM_LENGTH
        if marker < 0:
            is_item |= (
                start[0] == c"*" or start[0] == BULLET or marker == self.bullet and is_near_marker
            )
            is_item = is_item or follows_colon or marker_follows(start, marker, 1)
        else:
            is_item |= self.marker > 0 and marker == self.marker + 1 and is_near_marker
            if marker == 1 or marker == LETTERED + c"a" or marker == LETTERED + c"A":
                is_item |= (
                    follows_colon or stop[-1] == c"." and is_lowercase(stop[1]) and start[0] != c"A"
                )
                is_item = is_item or marker_follows(start, marker + 1, 20)
            elif marker < LETTERED:
                is_item = is_item or marker_follows(start, marker + 1, 1)
        if self.previous.token_type == PERIOD or self.previous.token_type == EXCLAMATION:
            is_item |= start[0] != c"["  # which is more often a footnote
        if is_item:
            self.gap |= BREAK
            self.marker_stop = self.dropped + (stop - self.codes)
            if marker < 0:
                self.bullet = marker
            else:
                self.marker = marker

    cdef Text scan_protected(self, Text start, Text limit, Token* token) except NULL nogil:
        cdef Text stop = start
        cdef Py_ssize_t length
        self.adjacent_count = (
            0 if token.gap else min(self.adjacent_count + 1, MAX_LEADING_PUNCTUATION + 1)
        )
        if self.adjacent_count > MAX_LEADING_PUNCTUATION:
            return start
        while stop < limit and not is_gap(stop[0]) and not (self.strips_markup and stop[0] == c"<"):
            stop += 1
        with gil:
            length = self.protect(
                PyUnicode_FromKindAndData(4, self.characters + self.position, stop - start)
            )
        return start + min(max(length, 0), stop - start)

    cdef Text join_lines(self, Text start, Text stop, Text limit, Token* token) except NULL nogil:
        """Spell a word whose hyphen may be at a line end, with the rest of it if so."""
        cdef Text hyphen, rest, rest_stop
        cdef Token part
        cdef bint keeps_hyphen
        while True:
            hyphen = stop - (
                stop[-1] == SOFT_HYPHEN or stop[-1] == c"-" and token.token_type == ADDRESS
            )
            if hyphen[0] != c"-" and hyphen[0] != SOFT_HYPHEN:
                break
            rest = scan_line_break(hyphen + 1)
            if (
                rest == hyphen + 1 or rest >= limit or not is_alnum(rest[0])
                or parse_list_marker(rest)
            ):
                break
            if token.token_type == ADDRESS:
                self.append_spelling(start, hyphen + 1)
                start, stop = rest, scan_url_path(rest, limit)
                continue
            rest_stop = min(limit, self.rules.scan_word_token(rest, limit, &part))
            self.append_spelling(start, hyphen)
            keeps_hyphen = hyphen[0] == c"-"
            if keeps_hyphen and not self.rules.keeps_hyphen(start, hyphen, rest, rest_stop):
                with gil:
                    keeps_hyphen = self.is_known_compound(start, hyphen, rest, rest_stop)
            if keeps_hyphen:
                self.append_spelling(hyphen, hyphen + 1)
            elif rest_stop[-1] == c"." and is_letter(rest[0]):
                rest_stop -= 1  # the "co." of "tobac-co." is no abbreviation
            start, stop, token.traits = rest, rest_stop, 0
        self.append_spelling(start, stop)
        return stop

    cdef bint is_known_compound(self, Text start, Text hyphen, Text rest, Text stop) except -1:
        return self.is_hyphenated_word(
            PyUnicode_FromKindAndData(4, self.characters + (start - self.codes), hyphen + 1 - start)
            + PyUnicode_FromKindAndData(
                4, self.characters + (rest - self.codes), scan_word(rest, stop) - rest
            )
        )

    cdef void append_spelling(self, Text start, Text stop) noexcept nogil:
        cdef Py_UCS4* source = self.characters + (start - self.codes)
        cdef Py_UCS4* target = self.spellings + self.spelling_size
        cdef Py_ssize_t i
        for i in range(stop - start):
            target[0] = source[i]
            target += start[i] != SOFT_HYPHEN or i == 0
        self.spelling_size = target - self.spellings

    cdef void drop_tokens(self, Py_ssize_t count) noexcept:
        """Drop the first tokens."""
        cdef Py_ssize_t i, used = self.spelling_size
        if count < self.count:
            used = self.tokens[count].spelling
        self.count -= count
        self.spelling_size -= used
        memmove(self.tokens, self.tokens + count, self.count * sizeof(Token))
        memmove(self.spellings, self.spellings + used, self.spelling_size * sizeof(Py_UCS4))
        for i in range(self.count):
            self.tokens[i].spelling -= used
