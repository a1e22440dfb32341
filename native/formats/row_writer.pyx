"""Joining columns of strings into one text, with a row for each token."""

from nltk_mbsp._native.formats.text_buffer cimport Escaper, TextBuffer, measure_width

cdef enum:
    GUTTER = 3


def join_rows(
    list columns not None,
    list ends not None,
    Py_UCS4 between_fields,
    Py_UCS4 between_tokens,
    list escapes not None,
    list openings,
    str closing not None,
):
    """Write each sentence as its opening, if there are any, its tokens and ``closing``.

    Each column has an ``Escaper``. The separators are ASCII.
    """
    cdef TextBuffer out = TextBuffer()
    cdef Py_ssize_t start = 0, stop, token, field, number, width = len(columns)
    _validate_columns(columns, ends)
    if len(escapes) != width or not all([isinstance(escape, Escaper) for escape in escapes]):
        raise ValueError("each column needs an Escape")
    if openings is not None and len(openings) != len(ends):
        raise ValueError("each sentence needs an opening")
    for number in range(len(ends)):
        stop = ends[number]
        if openings is not None:
            out.add(openings[number])
        for token in range(start, stop):
            for field in range(width):
                if field or token > start:
                    out.reserve(1)[0] = between_fields if field else between_tokens
                    out.size += 1
                out.add_escaped((<list>columns[field])[token], <Escaper>escapes[field])
        out.add(closing)
        start = stop
    return out.flush()


def format_tables(
    list titles not None, list columns not None, list ends not None, Escaper escaper not None
):
    """Return a table for each sentence. The first column is right-aligned; an empty cell is ``-``.
    """
    cdef TextBuffer out = TextBuffer()
    cdef Py_ssize_t start = 0, stop, row, field, gap, max_width
    cdef list table, widths, column
    _validate_columns(columns, ends)
    for stop in ends:
        table, widths = [], []
        for title, values in zip(titles, columns, strict=True):
            column, max_width = (<list>values)[start:stop], 0
            column.insert(0, title)
            for row in range(len(column)):
                column[row] = escaper.apply(column[row]) if len(column[row]) else "-"
                max_width = max(max_width, measure_width(column[row]))
            table.append(column)
            widths.append(max_width)
        for row in range(stop - start + 1):
            for field in range(len(table)):
                value = (<list>table[field])[row]
                gap = <Py_ssize_t>widths[field] - measure_width(value)
                out.add_spaces(GUTTER if field else gap)
                out.add(value)
                out.add_spaces(gap if field else 0)
            while out.size and out.data[out.size - 1] == c' ':
                out.size -= 1
            out.write(b"\n")
        out.write(b"\n")
        start = stop
    return out.flush()


cdef _validate_columns(list columns, list ends):
    cdef Py_ssize_t start = 0, stop
    for stop in ends:
        if stop < start:
            raise ValueError(f"sentence ends must not decrease, got {stop} after {start}")
        start = stop
    if not columns:
        raise ValueError("there must be a column")
    for column in columns:
        if type(column) is not list or len(column) != start:
            raise ValueError(f"each column must be a list of {start} strings, one for each token")
