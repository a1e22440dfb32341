# cython: wraparound=True
# (No pointer wraps around; this only stops Cython from warning about cursor[-1].)
"""The rules that find the end and the type of the token at a given position."""

from nltk_mbsp._native.tokenizer.character_classes cimport (
    ABBREVIATION, BEFORE_NUMBER, CAPITALISED_ABBREVIATION, COMPOUND_HEAD, COMPOUND_TAIL,
    CONJUNCTION, DASH, DEGREE, ELIDED, ELLIPSIS, FLAG_HALF, FUSED, JOINER, COMBINING_MARK,
    NO_APOSTROPHE,
    SOFT_HYPHEN, STARTER, SYMBOL, TITLE, UNIT, WIDE_STOP, Text, TokenizerLexicon, is_one_of,
    starts_with, is_alnum,
    is_capital, is_digit, is_gap, is_letter, is_lowercase, scan_any, scan_word,
)
from nltk_mbsp._native.tokenizer.recognizers cimport (
    scan_url_or_email, scan_clitic, scan_emoticon, scan_entity, scan_formula, scan_line_break,
)


cdef inline Text skip_spaces(Text cursor) noexcept nogil:
    return scan_any(cursor, cursor + 200, b" \r\n")


cdef bint is_dotted(Text start, Text stop) noexcept nogil:
    """U.S, p.m or Ph.D: short runs of letters between periods. A number may lead: 5p.m"""
    cdef int run = 0, max_run = 0, dots = 0
    cdef Text cursor = stop
    while (
        cursor > start
        and (is_letter(cursor[-1]) or cursor[-1] == c"." or cursor[-1] == COMBINING_MARK)
    ):
        cursor -= 1
        dots += cursor[0] == c"." and cursor > start and not is_digit(cursor[-1])
        run = 0 if cursor[0] == c"." else run + (cursor[0] != COMBINING_MARK)
        max_run = max(max_run, run)
    return dots and (max_run == 1 or max_run == 2 and is_capital(cursor[0]))


cdef bint is_consonants(Text start, Text stop) noexcept nogil:
    """Mfg or Bldg: a capital and small consonants."""
    if not (c"B" <= start[0] <= c"Z" and 2 <= stop - start <= 5) or is_one_of(start[0], b"EIOU"):
        return False
    return scan_any(start + 1, stop, b"bcdfghjklnpqrstvwxz") == stop


cdef bint is_suspended(Text hyphen, TokenizerLexicon lexicon) noexcept nogil:
    """The first hyphen of "pre- and post-war", but not that of "pota-" and "to" on two lines."""
    cdef Text word = skip_spaces(hyphen + 1)
    cdef Text stop = scan_word(word, word + 9)
    if word == hyphen + 1 or not is_gap(stop[0]) or not lexicon.find(word, stop) & CONJUNCTION:
        return False
    word = skip_spaces(stop)
    return scan_line_break(hyphen + 1) == hyphen + 1 or scan_word(word, word + 30)[0] == c"-"


cdef class TokenRules:
    def __init__(self, TokenizerLexicon lexicon not None, bint penn, bint biomedical):
        self.lexicon, self.penn, self.biomedical = lexicon, penn, biomedical

    cdef Text scan_token(
        self, Text start, Text limit, Token* token, Token* previous
    ) noexcept nogil:
        cdef Text stop, longer
        if is_alnum(start[0]):
            stop = self.scan_word_token(start, limit, token)
            if token.token_type == INITIALS and starts_with(start, b"i.") and stop == start + 2:
                if is_lowercase(previous.first) and not token.gap & BREAK:
                    token.token_type = SHORTENED  # "So do I." and not "Paul I. Lee"
        else:
            stop = self.scan_punctuation(start, limit, token, previous)
        if self.biomedical and not is_gap(stop[0]) and token.token_type != ADDRESS:
            if token.gap or previous.token_type == OPENER or previous.token_type == QUOTE:
                longer = scan_formula(start, limit)
                if longer > stop:
                    token.token_type, token.traits = FORMULA, 0
                    return longer
        return stop

    cdef Text scan_word_token(self, Text start, Text limit, Token* token) noexcept nogil:
        cdef Text cursor = scan_word(start, limit), other
        cdef unsigned char code
        cdef TokenType token_type
        token.token_type = NUMBER if is_digit(start[0]) else WORD
        if not is_gap(cursor[0]) and not is_gap(cursor[1]):
            other = scan_url_or_email(start, limit, self.lexicon)
            if other > start:
                token.token_type = ADDRESS
                return other

        while cursor < limit and not is_gap(cursor[0]):
            code = cursor[0]
            if code == c"'":
                if scan_clitic(cursor - 1) > cursor:
                    if cursor - 1 == start:
                        token.token_type = CLITIC
                        return cursor + 2
                    cursor -= 1
                    break
                if not is_letter(cursor[1]) or scan_clitic(cursor) > cursor:
                    break
            elif code == c"&":
                other = scan_entity(cursor)
                if (
                    starts_with(cursor, b"&amp;") and is_capital(cursor[-1])
                    and is_capital(cursor[5])
                ):
                    cursor += 4
                elif other > cursor or not (is_capital(cursor[-1]) and is_capital(cursor[1])):
                    break
            elif code == c".":
                if cursor[1] == c"-" and is_alnum(cursor[2]) and (
                    is_dotted(start, cursor)
                    or self.classify_abbreviation(start, cursor, self.lexicon.find(start, cursor))
                ):
                    cursor += 1  # U.S.-based
                elif not is_alnum(cursor[1]) or self.lacks_space(start, cursor, limit):
                    break
            elif code == c"," or code == c":":
                if not (is_digit(cursor[-1]) and is_digit(cursor[1])):
                    break
            elif code == c"_":
                other = scan_any(cursor, min(limit, cursor + 3), b"_")
                if not is_alnum(other[0]):
                    break
                cursor = other - 1
            elif not ((code == c"-" or code == c"/") and is_alnum(cursor[1])):
                break
            cursor = scan_word(cursor + 1, limit)

        if not self.penn and token.token_type == NUMBER:
            other = scan_any(start, cursor, b"0123456789.,:/")
            if start < other < cursor and self.lexicon.find(other, cursor) & UNIT:
                return other
        token.traits = self.lexicon.find(start, cursor)
        if token.traits & FUSED and cursor - start > 3:
            return start + 3
        # In capitals, IM is a word of its own.
        if (
            token.traits & NO_APOSTROPHE and self.penn
            and (cursor - start > 3 or is_lowercase(cursor[-1]))
        ):
            return cursor - (1 if is_one_of(cursor[-1], b"msMS") else 2)
        code = cursor[0]
        if code == c".":
            token_type = self.classify_abbreviation(start, cursor, token.traits)
            # Of two or four periods the first is the abbreviation's; three are an ellipsis.
            if token_type != WORD and scan_any(cursor, cursor + 4, b".") != cursor + 3:
                token.token_type = token_type
                return cursor + 1
        elif code == c"-":
            return cursor + is_suspended(cursor, self.lexicon)
        elif cursor - start <= 3 and is_capital(start[0]) and is_capital(cursor[-1]):
            if code == c"$" and not is_letter(cursor[1]):
                return cursor + 1
            other = scan_any(cursor, cursor + 2, b"+#")
            if cursor - start == 1 and not is_alnum(other[0]):
                return other
        return cursor

    cdef bint lacks_space(self, Text start, Text dot, Text limit) noexcept nogil:
        """Whether this period inside a word should have had a space after it."""
        if not is_capital(dot[1]):
            return is_digit(dot[1]) and self.lexicon.find(start, dot) & BEFORE_NUMBER
        cdef Text stop = scan_word(dot + 1, min(limit, dot + 30))
        cdef Text second = dot + 2 + (dot[2] == COMBINING_MARK)
        if stop[0] == c"." and (stop <= second or is_alnum(stop[1])):
            return False
        if self.lexicon.find(dot + 1, stop) & STARTER:
            if is_lowercase(second[0]):
                return True
            return dot - start > 2 and is_lowercase(dot[-1]) and stop == second
        if self.biomedical or not is_lowercase(second[0]) or scan_word(start, dot) < dot:
            return False
        if self.lexicon.find(start, dot) & TITLE:
            return True
        return is_lowercase(start[0]) and dot - start > 1 and stop[0] != c"("

    cdef TokenType classify_abbreviation(self, Text start, Text dot, int traits) noexcept nogil:
        """The kind of abbreviation that this period would complete, or WORD."""
        if traits & TITLE and is_capital(start[0]) and dot - start > 1:
            # MS may be an acronym, and St. a street.
            return INITIALS if is_capital(dot[-1]) or traits & CAPITALISED_ABBREVIATION else PREFIX
        if traits & TITLE and traits & ABBREVIATION and is_lowercase(start[0]):
            return SHORTENED if traits & CAPITALISED_ABBREVIATION else PREFIX
        if traits & BEFORE_NUMBER and is_digit(skip_spaces(dot + 1)[0]):
            return PREFIX
        if is_dotted(start, dot):
            return INITIALS
        if dot - start == 1 or dot - start == 2 and start[1] == COMBINING_MARK:
            if is_capital(start[0]):
                return INITIALS
        if traits & ABBREVIATION or is_consonants(start, dot):
            return SHORTENED
        if traits & CAPITALISED_ABBREVIATION and is_capital(start[0]):
            return SHORTENED
        return WORD

    cdef Text scan_punctuation(
        self, Text start, Text limit, Token* token, Token* previous
    ) noexcept nogil:
        """A token that starts with neither a letter nor a digit."""
        cdef unsigned char code = start[0]
        cdef Text stop = start + 1, other
        cdef bint starts_word = (
            token.gap or previous.token_type == OPENER or previous.token_type == QUOTE
        )
        token.token_type = OTHER
        if code == c"'":
            other = scan_word(stop, min(limit, stop + 9))
            if scan_clitic(start) > start and not (token.gap and other[0] == c"'"):
                token.token_type = CLITIC
                return other
            if starts_word and self.lexicon.find(stop, other) & ELIDED:
                token.token_type = WORD
                if starts_with(stop, b"tis") or starts_with(stop, b"twas"):
                    return start + 2
                return other + starts_with(start, b"'n'")
            if starts_word and is_digit(start[1]) and is_digit(start[2]) and other[0] != c"'":
                if other == start + 3 or other == start + 4 and start[3] == c"s":
                    token.token_type = NUMBER
                    return other
            token.token_type = QUOTE
            # Of three, the inner quote closes first.
            stop += start[1] == c"'" and start[2] != c"'"
        elif code == c"`" or code == c'"':
            token.token_type = QUOTE
            stop += starts_with(start, b"``")
        elif code == c"." or code == ELLIPSIS:
            if code == c"." and is_digit(start[1]) and (starts_word or previous.last == c"$"):
                return self.scan_word_token(stop, limit, token)
            while stop < limit and (stop[0] == c"." or stop[0] == ELLIPSIS):
                stop += 1
            token.token_type = PERIOD if code == c"." and stop == start + 1 else DOTS
        elif code == c"!" or code == c"?":
            token.token_type = EXCLAMATION
            stop = scan_any(stop, limit, b"!?")
        elif code == WIDE_STOP:
            token.token_type = FINAL
        elif is_one_of(code, b"([{"):
            token.token_type = OPENER
        elif is_one_of(code, b")]}"):
            token.token_type = CLOSER
        elif scan_emoticon(start) > start and (token.gap or start[1] != c"/"):
            token.token_type = EMOTICON
            return scan_emoticon(start)
        elif is_one_of(code, b",;:"):
            token.token_type = PAUSE
        elif scan_entity(start) > start:
            token.token_type = ENTITY
            return scan_entity(start)
        elif starts_word and (
            is_one_of(code, b"@#") and is_letter(start[1]) or code == c"-" and is_digit(start[1])
        ):
            return self.scan_word_token(stop, limit, token)
        elif is_one_of(code, b"-=*_~+#$<>/\\^|") or code == DASH:
            while stop < limit and stop[0] == code:
                stop += 1
            stop += (
                is_one_of(code, b"<>") and stop[0] == c"="
                or is_one_of(code, b"-=") and stop[0] == c">"
            )
        elif code == DEGREE:
            stop += is_one_of(stop[0], b"CFKNSEW") and not is_alnum(stop[1])
        elif code == FLAG_HALF:
            stop += stop[0] == FLAG_HALF
        while stop < limit and COMBINING_MARK <= stop[0] <= SOFT_HYPHEN:
            stop += 1 + (stop[0] == JOINER and stop[1] == SYMBOL)
        return stop

    cdef bint keeps_hyphen(self, Text start, Text hyphen, Text rest, Text stop) noexcept nogil:
        """Whether a word broken at a line end has a hyphen of its own there."""
        cdef Text tail = scan_word(rest, stop)
        if is_digit(start[0]) or is_digit(hyphen[-1]) or is_digit(rest[0]):
            return True
        if is_capital(rest[0]) != (is_capital(hyphen[-1]) and hyphen - start > 1):
            return True
        return (
            scan_word(start, hyphen) < hyphen
            or tail < stop and tail[0] == c"-"
            or hyphen - start == 1
            or self.lexicon.find(start, hyphen) & COMPOUND_HEAD
            or self.lexicon.find(rest, tail) & COMPOUND_TAIL
        )
