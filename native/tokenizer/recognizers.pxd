from nltk_mbsp._native.tokenizer.character_classes cimport Text, TokenizerLexicon


cdef enum:
    MAX_ITEM_LENGTH = 1000  # characters between the markers of one list
    LETTERED = 1000  # a letter's marker is this plus its code

cdef Text scan_url_path(Text start, Text limit) noexcept nogil
cdef Text scan_url_or_email(Text start, Text limit, TokenizerLexicon lexicon) noexcept nogil
cdef Text scan_entity(Text start) noexcept nogil
cdef Text scan_emoticon(Text start) noexcept nogil
cdef Text scan_formula(Text start, Text limit) noexcept nogil
cdef Text scan_tag(Text start, Text limit, TokenizerLexicon lexicon) noexcept nogil
cdef Text scan_clitic(Text start) noexcept nogil
cdef Text scan_line_break(Text start) noexcept nogil
cdef int parse_list_marker(Text start) noexcept nogil
cdef bint marker_follows(Text start, int marker, int lines) noexcept nogil
