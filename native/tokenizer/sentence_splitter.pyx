# cython: wraparound=True
# (No pointer wraps around; this only stops Cython from warning about token[-1].)
"""Groups the lexer's tokens into sentences, and hands them out in batches."""

from libc.stdint cimport int64_t

from nltk_mbsp._native.tokenizer.character_classes cimport (
    AFTER_COMPANY, DASH, STARTER, is_one_of, is_capital, is_digit, is_lowercase,
)
from nltk_mbsp._native.tokenizer.lexer cimport Lexer
from nltk_mbsp._native.tokenizer.token_rules cimport (
    ADDRESS, BREAK, CLITIC, CLOSER, DOTS, EMOTICON, ENTITY, EXCLAMATION, FINAL, FORMULA, INITIALS,
    LAST_ABBREVIATION, NUMBER, OPENER, PAUSE, PERIOD, PREFIX, QUOTE, SHORTENED, WORD, Token,
)


cdef extern from "Python.h":
    str PyUnicode_FromKindAndData(int token_type, const void* characters, Py_ssize_t count)

cdef enum:
    MAX_SENTENCE_LENGTH = 20000
    BATCH = 4096  # a batch stops at the first sentence end from here
    MAX_TRAILING_TOKENS = 14  # quotes, brackets and footnotes after the mark that ends a sentence
    LOOKAHEAD = 2 * MAX_TRAILING_TOKENS + 2

LONGEST_SENTENCE = MAX_SENTENCE_LENGTH

cdef dict RANGE_NAMES = {
    PREFIX: "abbreviations",
    INITIALS: "abbreviations",
    SHORTENED: "abbreviations",
    NUMBER: "numeric",
    ADDRESS: "URI",
    ENTITY: "entities",
    FORMULA: "biomedical",
}


cdef inline bint is_dash(Token* token) noexcept nogil:
    return token.first == DASH or (token.first == c"-" and token.last == c"-" and token.length > 1)


cdef inline bint is_trailing(Token* token, Token* end, bint is_quoted) noexcept nogil:
    """Whether this token, after a sentence's last word, still belongs to that sentence."""
    if token.gap & BREAK:
        return False
    if token.token_type == QUOTE:
        if token + 1 < end and not token[1].gap and token[1].token_type <= SHORTENED:
            return is_quoted and not token.gap and token.first == c'"'
        return token.first != c"`" and (not token.gap or is_quoted or token.length == 2)
    if is_dash(token):  # as in older books: "She left.--He stayed."
        return not token.gap and PERIOD <= token[-1].token_type <= EXCLAMATION
    return (
        PERIOD <= token.token_type <= FINAL or token.token_type == CLOSER
        or token.token_type == EMOTICON
    )


cdef inline bint is_footnote(Token* token) noexcept nogil:
    """Whether this token and the next two are like [12]."""
    if token.first != c"[" or token.gap & BREAK or token[1].gap or token[2].gap:
        return False
    return token[1].token_type == NUMBER and token[2].first == c"]"


cdef bint starts_sentence(Token* terminator, Token* following, Token* end) noexcept nogil:
    """Whether a new sentence starts at ``following``, given the last mark before it."""
    cdef Token* word = following
    cdef bint enclosed = following[-1].token_type in (QUOTE, CLOSER) or is_dash(following - 1)
    if terminator.token_type == FINAL:
        return True
    if following.token_type == PAUSE or following.token_type == CLITIC:
        return False
    while (
        word + 1 < min(end, following + MAX_TRAILING_TOKENS) and word.token_type in (OPENER, QUOTE)
    ):
        word += 1
    cdef bint capital = is_capital(word.first)
    if terminator.token_type == INITIALS:
        return capital and word.traits & STARTER and word.token_type == WORD
    if terminator.token_type == SHORTENED:
        if following.token_type == OPENER or word.token_type == SHORTENED:
            return capital and word.traits & STARTER
        return capital and not word.traits & AFTER_COMPANY
    if terminator.token_type == DOTS or terminator.token_type == EMOTICON:
        return capital and (following.gap or word.traits & STARTER)
    if not following.gap:
        return capital and following.token_type != OPENER
    if enclosed:
        return (
            word.token_type == ADDRESS
            or not (is_lowercase(word.first) or word.first in (c"-", DASH))
        )
    return True


cdef class SentenceSplitter(Lexer):
    """One text's tokens and sentences. Call ``feed``, then ``take_batch`` until it gives None."""

    cdef bint decided_count, sentence_start
    cdef Py_ssize_t ends[BATCH]
    cdef int sentence_count
    cdef bint is_quoted

    def feed(self, str text not None, bint last):
        self.append(text)
        self.finished = last

    cdef bint decide_boundary(self) noexcept nogil:
        """Step past a token and its trailers. Returns whether a sentence ends there."""
        cdef Token* first = self.tokens + self.sentence_start
        cdef Token* terminator = self.tokens + self.decided_count
        cdef Token* end = min(self.tokens + self.count, terminator + LOOKAHEAD)
        cdef Token* following = terminator + 1
        cdef Token* furthest = min(
            end, terminator + MAX_TRAILING_TOKENS, first + MAX_SENTENCE_LENGTH
        )
        cdef bint may_end = (
            INITIALS <= terminator.token_type <= FINAL or terminator.token_type == EMOTICON
        )
        if terminator.gap & BREAK:
            self.is_quoted = False
        if terminator.first == c'"':
            self.is_quoted = not self.is_quoted
        if terminator.in_marker or terminator.token_type == DOTS and terminator == first:
            may_end = False
        elif terminator.token_type == PERIOD and terminator == first + 1 and first.length <= 2:
            may_end = not is_digit(first.first)  # the number of an item or heading
        while may_end and following < furthest:
            if following + 2 < furthest and is_footnote(following):
                following += 2
            elif not is_trailing(following, end, self.is_quoted):
                break
            elif following.first == c'"':
                self.is_quoted = False
            elif (
                following.token_type == PERIOD and following.gap and terminator.token_type == PERIOD
            ):
                terminator.token_type = DOTS  # . . .
            elif PERIOD <= following.token_type <= FINAL and terminator.token_type != DOTS:
                terminator = following
            following += 1
        self.decided_count = following - self.tokens
        if following == end or following.gap & BREAK or following - first == MAX_SENTENCE_LENGTH:
            pass
        elif not (may_end and starts_sentence(terminator, following, end)):
            return False
        if (
            terminator.token_type == SHORTENED and terminator.last == c"."
            and following - first < MAX_SENTENCE_LENGTH
        ):
            terminator.token_type = LAST_ABBREVIATION
        return True

    cdef int fill(self) except -1 nogil:
        """Read on, and return whether a batch is complete."""
        while self.sentence_start < BATCH:
            while self.count - self.decided_count < LOOKAHEAD and self.read():
                pass
            if self.count - self.decided_count < LOOKAHEAD and not self.finished:
                return False
            if self.decided_count == self.count:
                return self.count > 0
            if self.decide_boundary():
                self.ends[self.sentence_count] = self.sentence_start = self.decided_count
                self.sentence_count += 1
        return True

    def take_batch(self, bint treebank_quotes=False):
        """The next batch's words, sentence ends and spans (as int64 pairs), or None."""
        cdef bint complete
        with nogil:
            complete = self.fill()
        if not complete:
            return None
        cdef list words = [], ends = []
        cdef Py_ssize_t i = 0, total = self.sentence_start, sentence
        cdef bytearray spans = bytearray(2 * sizeof(int64_t) * (total + self.sentence_count))
        cdef int64_t* span = <int64_t*><char*>spans
        cdef Token* token
        cdef Py_UCS4* spelling
        cdef bint first, split
        for sentence in range(self.sentence_count):
            first = True
            while i < self.ends[sentence]:
                token = self.tokens + i
                spelling = self.spellings + token.spelling
                split = token.token_type == LAST_ABBREVIATION
                if (
                    treebank_quotes and token.token_type == QUOTE
                    and is_straight(spelling, token.length)
                ):
                    words.append("``" if is_opening_quote(token, first) else "''")
                else:
                    words.append(PyUnicode_FromKindAndData(4, spelling, token.length - split))
                span[0], span[1] = token.start, token.stop - split
                span += 2
                if split:
                    words.append(".")
                    span[0], span[1] = token.stop - 1, token.stop
                    span += 2
                first = False
                i += 1
            ends.append(len(words))
        del spans[2 * sizeof(int64_t) * len(words):]
        self.drop_tokens(total)
        self.decided_count -= total
        self.sentence_start = self.sentence_count = 0
        return words, ends, spans

    def get_range_name(self, str word not None):
        """The name of the predefined range that holds this word, or None. For a new object."""
        self.feed(word, True)
        if not self.read() or self.previous.stop - self.previous.start < len(word):
            return None
        return RANGE_NAMES.get(self.previous.token_type)


cdef inline bint is_straight(Py_UCS4* spelling, int length) noexcept:
    if length == 1:
        return spelling[0] == '"'
    return length == 2 and spelling[0] == "'" and spelling[1] == "'"


cdef inline bint is_opening_quote(Token* quote, bint first) noexcept:
    return first or quote.gap or is_one_of(quote[-1].last, b"([{<`")
