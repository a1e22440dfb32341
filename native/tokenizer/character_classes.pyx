"""What the tokenizer's rules see: a one-byte code for each character, and a few known words.

Typographic variants share the code of their ASCII form, so no rule can tell them apart.
"""

from unicodedata import category

TRAITS = {
    "title": TITLE,
    "abbreviation": ABBREVIATION,
    "capitalised abbreviation": CAPITALISED_ABBREVIATION,
    "before number": BEFORE_NUMBER,
    "after company": AFTER_COMPANY,
    "starter": STARTER,
    "fused": FUSED,
    "no apostrophe": NO_APOSTROPHE,
    "elided": ELIDED,
    "domain": DOMAIN,
    "unit": UNIT,
    "compound head": COMPOUND_HEAD,
    "compound tail": COMPOUND_TAIL,
    "conjunction": CONJUNCTION,
    "block tag": BLOCK_TAG,
    "bare attribute": BARE_ATTRIBUTE,
}

cdef dict SPECIAL = {
    character: code
    for characters, code in [
        ("\n\x85\u2028", ord("\n")),
        ("\r", ord("\r")),
        ("\u2029", PARAGRAPH_BREAK),
        ("\u200b\u200e\u200f\ufeff", ord(" ")),
        ("\u200c\u2060\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff", COMBINING_MARK),
        ("\u200d", JOINER),
        ("\xad", SOFT_HYPHEN),
        ("‘’‚‛‹›ʼ", ord("'")),
        ("“”„‟«»", ord('"')),
        ("\u2010\u2011\u2212", ord("-")),
        ("…", ELLIPSIS),
        ("。！？।؟", WIDE_STOP),
        ("•‣⁃◦▪●", BULLET),
        ("°", DEGREE),
        ("ﬀ", FF),
        ("ﬁ", FI),
        ("ﬂ", FL),
        ("ﬃ", FFI),
        ("ﬄ", FFL),
    ]
    for character in characters
}
cdef dict BY_CATEGORY = {
    **dict.fromkeys(["Lu", "Lt"], CAPITAL),
    **dict.fromkeys(["Ll", "Lm", "Lo"], LOWERCASE),
    **dict.fromkeys(["Mn", "Mc", "Me", "Cf"], COMBINING_MARK),
    **dict.fromkeys(["Nd", "Nl", "No"], ord("0")),
    "Pd": DASH,
    "Ps": ord("("),
    "Pe": ord(")"),
    "Sc": ord("$"),
}

cdef uint8_t CODES[0x110000]  # filled as characters turn up, under the GIL


cdef uint8_t classify_character(str character) except 0:
    if character in SPECIAL:
        return SPECIAL[character]
    if character.isspace():
        return c" "
    if "!" <= character <= "~":
        return ord(character)
    if "\U0001f1e6" <= character <= "\U0001f1ff":
        return FLAG_HALF
    return BY_CATEGORY.get(category(character), SYMBOL)


cdef int encode_characters(const Py_UCS4* characters, uint8_t* codes, Py_ssize_t count) except -1:
    cdef Py_ssize_t i
    cdef unsigned int character
    for i in range(count):
        character = characters[i]
        if not CODES[character]:
            CODES[character] = classify_character(chr(character))
        codes[i] = CODES[character]
    return 0


cdef inline uint64_t mix_code(uint64_t key, uint8_t code) noexcept nogil:
    return (key ^ code) * 0x100000001b3ULL


cdef uint64_t hash_word(Text start, Text stop) noexcept nogil:
    """A hash that ignores case and spells ligatures out."""
    cdef uint64_t key = 0xcbf29ce484222325ULL
    cdef uint8_t code
    while start < stop:
        code = start[0]
        start += 1
        if FF <= code <= FFL:
            key = mix_code(key, c"f")
            if code >= FFI:
                key = mix_code(key, c"f")
            code = c"f" if code == FF else c"i" if code == FI or code == FFI else c"l"
        key = mix_code(key, code | 32 if c"A" <= code <= c"Z" else code)
    return key


cdef inline size_t find_slot(const uint64_t* keys, uint64_t key) noexcept nogil:
    cdef size_t slot = (key ^ key >> 32) % SLOT_COUNT
    while keys[slot] and keys[slot] != key:
        slot = (slot + 1) % SLOT_COUNT
    return slot


cdef class TokenizerLexicon:
    """ASCII words, listed under the names in TRAITS."""

    def __init__(self, dict lists):
        cdef bytes word
        cdef uint64_t key
        cdef size_t slot
        if sum(map(len, lists.values())) > SLOT_COUNT // 2:
            raise ValueError(f"a vocabulary holds at most {SLOT_COUNT // 2} words")
        for trait, words in lists.items():
            for word in [text.encode("ascii") for text in words]:
                key = hash_word(word, <Text>word + len(word))
                slot = find_slot(self.keys, key)
                self.keys[slot] = key
                self.traits[slot] |= TRAITS[trait]

    cdef int find(self, Text start, Text stop) noexcept nogil:
        if stop - start > 20:
            return 0
        return self.traits[find_slot(self.keys, hash_word(start, stop))]
