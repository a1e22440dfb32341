"""The English words that the tokenizer knows. Case is ignored and final periods are left out."""

from functools import cache
from importlib.resources import files

from nltk_mbsp._native.tokenizer.character_classes import TokenizerLexicon

HYPHENATED_WORDS_PATH = files("nltk_mbsp") / "models" / "english" / "hyphenated_words.txt"

# Both "title" and "abbreviation": these never end a sentence, even in lower case.
_LEADING = "cf e.g eg i.e ie viz vs v mr mrs dr prof messrs"

_LISTS = {
    # When capitalised, these lead into a name and never end a sentence.
    "title": f"""{_LEADING} ms mx drs mme mlle rev revd fr hon pres gov sen sens rep reps gen col
        lt maj capt cmdr sgt cpl pvt adm brig supt insp det atty amb msgr st ste ft mt
        profs""",
    "abbreviation": f"""{_LEADING} etc al inc corp co cos ltd bros jr sr esq dept univ assn assoc
        approx appt apt ave blvd rd hwy ft sq oz lb lbs yr yrs hr hrs mos wk tsp tbsp doz pkg
        govt intl natl misc ibid resp incl excl esp est eds pp vols ca attn asst mgr dist
        jan feb apr aug sep sept oct nov dec tue tues thu thur thurs fri spp ssp subsp sp""",
    # Ordinary words too, unless capitalised. A title that is also here may end a sentence.
    "capitalised abbreviation": """st ft
        mar jun jul mon wed sat ala ariz ark calif colo conn del fla
        ga ill ind kan kans ky la md mass mich minn miss mo mont neb nev okla ore pa tenn tex va vt
        wash wis wisc wyo ont inst acad soc sci natl proc biol chem phys med eng lib ph cie pty""",
    # Abbreviations only before a number.
    "before number": """no nos nr fig figs eq eqs ref refs vol ch chap sec sect art para p pp pg
        op ext tel tab ex ver pt rm c ca approx est min max""",
    # These, capitalised, start a sentence even after initials.
    "starter": """a an the this that these those there here i he she it we you they my his her its
        our your their who what when where why how which but and or so yet if as because although
        though while since unless after before in on at by for from to with without of during
        however meanwhile moreover also then now still thus therefore instead today yesterday
        some many most all both each every no not any one other others another such is are was were
        do does did has have had can could would should please thanks thank let yes well just
        despite under among according even only once perhaps maybe""",
    # These continue a sentence after "Corp."
    "after company": "chairman chief executive president vice ceo ltd plc inc corp co",
    # Two tokens in the Penn Treebank, split after the third letter.
    "fused": "cannot gimme gonna gotta lemme wanna",
    # Contractions typed without one, and split all the same. "cant" and "wont" are also words.
    "no apostrophe": """dont doesnt didnt isnt arent wasnt werent hasnt havent hadnt aint couldnt
        shouldnt wouldnt im ive youre youve youll theyre theyve theyll weve thats theres whats""",
    # These keep an apostrophe before them.
    "elided": "em im til tis twas cause n",
    "domain": """com org net edu gov mil int info biz io ai app dev co uk us ca au de fr nl be eu
        ch jp cn ru nz ly tv me""",
    # Split from a number outside Penn mode.
    "unit": """nm mm cm m km in ft yd mi mg g kg t oz lb lbs ml cl dl l cc gal ns ms sec min h hr
        hrs am pm a.m p.m ad bc bce ce c f k b kb mb gb tb kbps mbps gbps kb/s mb/s gb/s hz khz mhz
        ghz mph km/h m/s w kw mw kwh v kv mah px dpi""",
    # A hyphen at a line end stays after one of these, or before one of the next.
    "compound head": """well self half high low long short full first second third fourth one two
        three four five six seven eight nine twenty thirty forty fifty sixty seventy eighty ninety
        old good ill non anti cross far hard large small middle open real world year vice all
        best better much top left right big deep fast late early single double white blue yellow
        brown gray grey dark heavy medium same higher longer highest newly highly fixed closed
        broken many money family price computer government anglo fellow""",
    "compound tail": """based known term time year old level scale related free wide owned made
        looking oriented driven specific class range sized style type line up off out like
        dependent induced friendly quality profile month week day law called making minded
        century funded backed held run led shaped faced hearted headed haired tempered
        handed legged blooded skinned eyed sighted bearded spirited coloured colored priced built
        worn sponsored inspired controlled approved fired stricken ridden laden clad prone resistant
        running moving growing cutting breaking saving producing yielding american income hour
        minute quarter dollar cost risk volume door tree boat""",
    # "pre- and post-war"
    "conjunction": "and or to",
    "block tag": """address article aside blockquote body caption dd div dl dt figcaption figure
        footer form h1 h2 h3 h4 h5 h6 head header hr html li main nav ol option p pre section table
        td th title tr ul""",
    "bare attribute": """async autoplay checked controls defer disabled hidden multiple noshade
        nowrap open readonly required selected""",
}

VOCABULARY = TokenizerLexicon({trait: words.split() for trait, words in _LISTS.items()})


def is_hyphenated_word(word: str) -> bool:
    """Return whether a word, or its base form, is known to be written with its hyphen."""
    word, known_words = word.lower(), _load_hyphenated_words()
    return any(word.removesuffix(x) in known_words for x in ("", "s", "d", "ed", "ing"))


@cache
def _load_hyphenated_words() -> frozenset[str]:
    return frozenset(HYPHENATED_WORDS_PATH.read_text(encoding="utf-8").split())
