# cython: wraparound=True
# (No pointer wraps around; this only stops Cython from warning about cursor[-1].)
"""Recognizers of URLs, tags, emoticons and other special token types.

Each ``scan_`` function returns where its match stops, or ``start`` if none begins there.
"""

from nltk_mbsp._native.tokenizer.character_classes cimport (
    BARE_ATTRIBUTE, BULLET, DASH, DOMAIN, ELLIPSIS, WIDE_STOP, Text, TokenizerLexicon, is_one_of,
    starts_with, is_word_character, is_alnum, is_digit, is_gap, is_letter, is_newline, is_lowercase,
    scan_any, scan_word,
)

cdef enum:
    MAX_HOST_LENGTH = 100  # searched for "@" or a path
    MAX_FORMULA_LENGTH = 300


cdef Text scan_url_path(Text start, Text limit) noexcept nogil:
    """The rest of a URL, without the punctuation and brackets of the sentence around it."""
    cdef Text cursor = start, stop = start
    cdef int depth = 0
    while cursor < limit and not is_gap(cursor[0]) and not is_one_of(cursor[0], b'<>"`'):
        if (
            cursor[0] in (DASH, ELLIPSIS, WIDE_STOP)
            or (cursor[0] == c"'" and scan_clitic(cursor) > cursor)
        ):
            break
        if is_one_of(cursor[0], b"([{"):
            depth += 1
        elif is_one_of(cursor[0], b")]}"):
            depth -= 1
            if depth < 0:
                break
        cursor += 1
        if not is_one_of(cursor[-1], b".,;:!?'*([{"):
            stop = cursor
    return stop


cdef Text scan_url_or_email(Text start, Text limit, TokenizerLexicon lexicon) noexcept nogil:
    """A URL or an e-mail address."""
    cdef Text cursor = start, label = start, host_limit = min(limit, start + MAX_HOST_LENGTH)
    while (
        cursor < host_limit
        and (is_word_character(cursor[0]) or is_one_of(cursor[0], b"._+-") and is_alnum(cursor[1]))
    ):
        if cursor[0] == c".":
            label = cursor + 1
        cursor += 1
    if cursor[0] == c"@" and is_alnum(cursor[1]):
        cursor += 1
        while (
            cursor < limit
            and (
                is_word_character(cursor[0]) or is_one_of(cursor[0], b"._-") and is_alnum(cursor[1])
            )
        ):
            cursor += 1
        return cursor
    if label == start:
        if starts_with(cursor, b"://") or starts_with(start, b"mailto:") and is_alnum(start[7]):
            return scan_url_path(start, limit)
    elif starts_with(start, b"www.") or lexicon.find(label, cursor) & DOMAIN:
        if (
            cursor[0] == c"/" or cursor[0] == c":" and is_digit(cursor[1])
            or cursor[0] == c"?" and is_lowercase(cursor[1])
        ):
            return scan_url_path(start, limit)
        return cursor
    return start


cdef Text scan_entity(Text start) noexcept nogil:
    """&amp; or &#8217;"""
    if start[0] != c"&":
        return start
    cdef Text name = start + 1 + (start[1] == c"#")
    cdef Text stop = scan_word(name, name + 10)
    if stop[0] == c";" and stop - start > 2 and (is_lowercase(stop[-1]) or start[1] == c"#"):
        return stop + 1
    return start


cdef Text scan_emoticon(Text start) noexcept nogil:
    cdef Text mouth = start + 1 + (start[1] == c"-")
    if not is_one_of(start[0], b":;=") or not is_one_of(mouth[0], b")(DPp/"):
        return start
    cdef Text stop = mouth + 1
    while stop < mouth + 5 and stop[0] == mouth[0] != c"/":
        stop += 1
    return stop if is_gap(stop[0]) or is_one_of(stop[0], b".,!") else start


cdef Text scan_formula(Text start, Text limit) noexcept nogil:
    """A name such as 1',2'-diol, poly(A) or Ca2+, whose punctuation is its own."""
    cdef Text cursor = start, stop = start
    cdef int depth = 0
    cdef bint has_formula_syntax = False
    limit = min(limit, start + MAX_FORMULA_LENGTH)
    while cursor < limit:
        if is_one_of(cursor[0], b"([{"):
            depth += 1
            if depth > 4:
                break
            has_formula_syntax |= cursor > start and is_word_character(cursor[-1])
        elif is_one_of(cursor[0], b")]}"):
            depth -= 1
            if depth < 0:
                break
            has_formula_syntax |= (
                cursor[1] == c"-" and is_alnum(cursor[2]) or is_word_character(cursor[1])
            )
        elif cursor[0] == c"," and cursor > start and is_alnum(cursor[1]):
            # A comma between whole words is a missing space.
            if (
                not depth and is_lowercase(cursor[-1]) and is_lowercase(cursor[1])
                and is_lowercase(cursor[2])
            ):
                break
            has_formula_syntax |= cursor[2] == c"-" or cursor[2] == c"'"
        elif cursor[0] == c"'" and cursor > start and scan_clitic(cursor) == cursor:
            if not (is_digit(cursor[-1]) or is_one_of(cursor[-1], b"'NO")):
                break
            has_formula_syntax = True
        elif cursor[0] == c"+" and cursor > start:
            has_formula_syntax = True
        elif cursor[0] == c"/" and cursor > start:
            has_formula_syntax |= is_one_of(cursor[1], b"+-")
        elif cursor[0] == c"-" and cursor[1] != c"-" and (cursor > start or depth):
            pass
        elif not (
            is_word_character(cursor[0])
            or cursor[0] == c"." and is_digit(cursor[1]) and cursor > start
        ):
            break
        cursor += 1
        if has_formula_syntax and not depth and not is_one_of(cursor[-1], b",/"):
            stop = cursor
    return stop


cdef Text scan_name(Text cursor, Text limit) noexcept nogil:
    while cursor < limit and (is_word_character(cursor[0]) or is_one_of(cursor[0], b"-_:")):
        cursor += 1
    return cursor


cdef Text scan_tag(Text start, Text limit, TokenizerLexicon lexicon) noexcept nogil:
    """An SGML tag. Attributes need values, or else ``a <b and c> d`` would be one."""
    cdef Text cursor = start + 1 + (start[1] == c"/"), name
    cdef unsigned char quote
    cdef bint has_value = False, has_bare_attribute = False
    if is_one_of(start[1], b"!?") and is_letter(start[2]):
        while cursor < limit and not is_one_of(cursor[0], b"<>"):
            cursor += 1
        return cursor + 1 if cursor[0] == c">" else start
    if not is_letter(cursor[0]):
        return start
    cursor = scan_name(cursor, limit)
    while cursor < limit:
        name = scan_any(cursor, limit, b" \r\n")
        if name[0] == c">" or starts_with(name, b"/>"):
            return start if has_bare_attribute and not has_value else name + 1 + (name[0] == c"/")
        if not is_letter(name[0]) or name >= limit:
            break
        cursor = scan_name(name, limit)
        if scan_any(cursor, limit, b" ")[0] != c"=":
            has_bare_attribute |= not lexicon.find(name, cursor) & BARE_ATTRIBUTE
            continue
        has_value = True
        cursor = scan_any(cursor, limit, b" =")
        quote = cursor[0]
        if is_one_of(quote, b"\"'"):
            cursor += 1
            while cursor < limit and cursor[0] != quote and cursor[0] != c"<":
                cursor += 1
            if cursor[0] != quote:
                break
            cursor += 1
        else:
            while cursor < limit and not is_gap(cursor[0]) and not is_one_of(cursor[0], b"<>"):
                cursor += 1
    return start


cdef Text scan_clitic(Text start) noexcept nogil:
    """'s, 'll, n't and the like."""
    cdef Text stop = start
    if starts_with(start, b"n't"):
        stop = start + 3
    elif start[0] == c"'":
        if is_one_of(start[1], b"smdSMD"):
            stop = start + 2
        elif starts_with(start, b"'ll") or starts_with(start, b"'re") or starts_with(start, b"'ve"):
            stop = start + 3
    return start if is_word_character(stop[0]) else stop


cdef Text scan_line_break(Text start) noexcept nogil:
    """One line end, with the spaces on either side."""
    cdef Text cursor = scan_any(start, start + 100, b" ")
    if not is_newline(cursor[0]):
        return start
    cursor += 1 + starts_with(cursor, b"\r\n")
    return scan_any(cursor, cursor + 100, b" ")


cdef int parse_list_marker(Text start) noexcept nogil:
    """0, or a number that grows by one from each item of a list to the next: 1. a) (1) [1]

    A bullet's number is negative.
    """
    cdef int marker = 0
    cdef Text cursor = start + is_one_of(start[0], b"([")
    if start[0] == BULLET or is_one_of(start[0], b"*-+") and start[1] == c" ":
        return -start[0]
    if is_digit(cursor[0]):
        while is_digit(cursor[0]) and cursor < start + 3:
            marker = 10 * marker + cursor[0] - c"0"
            cursor += 1
    elif c"a" <= cursor[0] <= c"z" or c"A" <= cursor[0] <= c"Z":
        marker = LETTERED + cursor[0]
        cursor += 1
    cursor += starts_with(cursor, b".)")
    return marker if is_one_of(cursor[0], b".)]") and cursor[1] == c" " else 0


cdef bint marker_follows(Text start, int marker, int lines) noexcept nogil:
    """Whether this marker starts one of the next few lines."""
    cdef Text cursor = start, limit = start + MAX_ITEM_LENGTH
    while cursor < limit and cursor[0] and lines:
        cursor += 1
        if is_newline(cursor[-1]) and not starts_with(cursor - 1, b"\r\n"):
            lines -= 1
            cursor = scan_any(cursor, limit, b" ")
            if parse_list_marker(cursor) == marker:
                return True
    return False
