# cython: boundscheck=True
"""The shapes of each sentence in SVG. While drawing, the chunks' upper edge is at 0."""

from nltk_mbsp._native.core.sentence_outlines cimport Outline, ChunkSpan, build_outlines
from nltk_mbsp._native.formats.text_buffer cimport Escaper, TextBuffer, measure_width

# Widths in a monospaced font of size 15 and 11.
cdef double CHARACTER_WIDTH = 9.1, SMALL_CHARACTER_WIDTH = 6.7

cdef enum:
    MARGIN = 10
    GAP = 8
    PADDING = 10
    BOX_HEIGHT = 60
    MIN_BOX_WIDTH = 34
    LEVEL_HEIGHT = 20
    MAX_LEVEL_COUNT = 12


cdef class SvgWriter:
    cdef TextBuffer out
    cdef Escaper visible
    cdef object fill
    cdef str faint, role_colour, anchor_colour

    def __cinit__(self, Escaper visible not None, Escaper markup not None, colours):
        self.out, self.visible, self.fill = TextBuffer(markup), visible, colours.fill
        self.faint = f' fill="{colours.FAINT}"'
        self.role_colour, self.anchor_colour = colours.ROLE, colours.ANCHOR

    def draw_sentences(self, columns, list tags not None):
        """Return each sentence's shapes, their extent above 0, their width and their height."""
        return [
            self.draw_sentence(outline, columns.words, tags) for outline in build_outlines(columns)
        ]

    cdef tuple draw_sentence(self, Outline outline, list words, list tags):
        cdef dict lefts = {}, rights = {}, middles = {}, roles = {}
        cdef list above = [], below = []
        cdef double x = MARGIN, width
        cdef ChunkSpan chunk
        for chunk in outline.chunks:
            width = self.draw_chunk(chunk, x, words, tags)
            lefts[chunk.start], rights[chunk.stop], middles[chunk.start] = (
                x, x + width, x + width / 2
            )
            x += width + GAP
        for argument, verb, role in outline.relations:
            roles.setdefault((verb, argument), []).append(role)
        for (verb, argument), names in roles.items():
            above.append((middles[verb], middles[argument], " ".join(names)))
        for start, stop, anchor in outline.pnps:
            self.out.write(
                b'<path d="M% %v4H%v-4" fill="none" stroke="%"/>\n',
                lefts[start], BOX_HEIGHT + 2, rights[stop], self.anchor_colour,
            )
            if anchor >= 0:
                below.append((lefts[start] + 8, middles[anchor], "PNP"))
        up = self.draw_arcs(above, 0, -1, self.role_colour) + MARGIN
        down = self.draw_arcs(below, BOX_HEIGHT + 6, 1, self.anchor_colour) + MARGIN + 6
        return self.out.flush(), up, <Py_ssize_t>(x + MARGIN), up + BOX_HEIGHT + down

    cdef double draw_chunk(self, ChunkSpan chunk, double x, list words, list tags) except -1:
        """Draw a chunk with its words at ``x``, and return its width."""
        cdef Py_ssize_t i
        cdef double word_width, total = 0
        for i in range(chunk.start, chunk.stop):
            total += self.measure_word(words[i], tags[i])
        cdef double width = total
        if chunk.chunk_type:
            width = max(total, self.measure_word("", chunk.chunk_type), <double>MIN_BOX_WIDTH)
        if chunk.chunk_type is not None:
            self.out.write(
                b'<rect x="%" width="%" height="%" rx="6" fill="%"/>\n',
                x, width, BOX_HEIGHT, self.fill(chunk.chunk_type),
            )
            self.draw_text(x + width / 2, 14, chunk.chunk_type, ' font-weight="bold"')
        x += (width - total) / 2
        for i in range(chunk.start, chunk.stop):
            word_width = self.measure_word(words[i], tags[i])
            self.draw_text(x + word_width / 2, 35, words[i], ' font-size="15"')
            self.draw_text(x + word_width / 2, 52, tags[i], self.faint)
            x += word_width
        return width

    cdef double measure_word(self, word, tag) except -1:
        cdef double large = measure_width(self.visible.apply(word)) * CHARACTER_WIDTH if word else 0
        return max(large, measure_width(self.visible.apply(tag)) * SMALL_CHARACTER_WIDTH) + PADDING

    cdef int draw_text(self, double x, int y, value, style) except -1:
        return self.out.write(
            b'<text x="%" y="%"%>$</text>\n', x, y, style, self.visible.apply(value)
        )

    cdef int draw_arcs(self, list arcs, int base, int sign, colour) except -1:
        """Draw each arc on the lowest level that clears those under it, and give their height."""
        # The right edge of the last arc on each level.
        cdef double right_edges[<int>MAX_LEVEL_COUNT]
        cdef double source, target, shift
        cdef int level, y, level_count = 0
        cdef list order = [
            (max(source, target), -min(source, target), number)
            for number, (source, target, _) in enumerate(arcs)
        ]
        order.sort()
        style = f' fill="{colour}"'
        for _, _, number in order:
            source, target, label = arcs[number]
            shift = 4 if source < target else -4  # arcs that meet at a chunk stay apart
            source, target = source + shift, target - shift
            level = level_count
            while level and right_edges[level - 1] <= min(source, target):
                level -= 1
            level = min(level, MAX_LEVEL_COUNT - 1)
            right_edges[level], level_count = max(source, target), max(level_count, level + 1)
            y = base + sign * LEVEL_HEIGHT * (level + 1)
            self.out.write(b'<path d="M% %V%H%V%"', source, base, y, target, base + sign * 6)
            self.out.write(b' fill="none" stroke="%" stroke-linejoin="round"/>\n', colour)
            self.out.write(b'<path d="M% %l-3.5 %h7z"%/>\n', target, base, sign * 7, style)
            self.draw_text((source + target) / 2, y + 4 + sign * 8, label, style)
        return LEVEL_HEIGHT * level_count + (10 if level_count else 0)
