import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.tag import brill, brill_trainer

from nltk_mbsp import MemoryBasedTagger, pos_tag, pos_tag_sents
from nltk_mbsp.lang.en.tagsets import UNIVERSAL

TOY = [
    [("el", "DET"), ("gato", "N"), ("duerme", "V")],
    [("la", "DET"), ("niña", "N"), ("canta", "V")],
]


def tags(text, tagger=pos_tag):
    return " ".join(tag for _, tag in tagger(text.split()))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The black cat sat on the mat .", "DT JJ NN VBD IN DT NN ."),
        ("Water the plants every morning .", "VB DT NNS DT NN ."),
        ("The dog barks .", "DT NN VBZ ."),
        ("They paid $ 5 million .", "PRP VBD $ CD CD ."),
        ("Owls hunt mice .", "NNS VBP NNS ."),
        ("THE DOG WAS VERY HAPPY", "DT NN VBD RB JJ"),
        ("Maria lives in Paris .", "NNP VBZ IN NNP ."),
        ("Storm Hits Coast", "NN VBZ NN"),
        ("she visited new york last friday", "PRP VBD NNP NNP JJ NNP"),
        ("Anna walks home .", "NNP VBZ RB ."),
        ("She does n’t know .", "PRP VBZ RB VB ."),
        ("“ We won . ”", "`` PRP VBD . ''"),
        ('" We won . "', "`` PRP VBD . ''"),
        ("He left ( quickly ) .", "PRP VBD ( RB ) ."),
        ("He left -LRB- quickly -RRB- .", "PRP VBD -LRB- RB -RRB- ."),
        ("We went to the well-known café .", "PRP VBD TO DT JJ NN ."),
    ],
)
def test_bundled_tags(text, expected):
    assert tags(text) == expected


def test_treebank_sample(nltk_data):
    nltk_data("corpora/treebank")
    gold = [[p for p in s if p[1] != "-NONE-"] for s in nltk.corpus.treebank.tagged_sents()]
    assert MemoryBasedTagger().accuracy(gold) > 0.96


@given(st.lists(st.text(st.characters(), max_size=8), max_size=6))
def test_any_words_come_back_as_given(words):
    tagged = pos_tag(words)
    assert [word for word, _ in tagged] == words
    assert all(type(pair) is tuple and pair[1] for pair in tagged)


def test_sentences_may_be_generators_or_empty():
    sentences = [["a", "", "b"], [], ["Go"]]
    assert pos_tag_sents(iter(s) for s in sentences) == [pos_tag(s) for s in sentences]


def test_universal_tags_cover_the_model_and_agree_with_nltk(nltk_data):
    nltk_data("taggers/universal_tagset")
    assert set(MemoryBasedTagger().labels()) <= set(UNIVERSAL)
    words = ["She", "quickly", "gave", "up", "two", "old", "books", "and", "left", "."]
    map_distinct = [
        (word, nltk.map_tag("en-ptb", "universal", tag)) for word, tag in pos_tag(words)
    ]
    assert pos_tag(words, tagset="universal") == map_distinct
    assert pos_tag(["-LRB-", "-RCB-"], tagset="universal") == [("-LRB-", "."), ("-RCB-", ".")]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: pos_tag("a string"), TypeError, "'a string'.*word_tokenize"),
        (lambda: pos_tag_sents(["a", "list"]), TypeError, "word_tokenize"),
        (lambda: pos_tag(["a", 3]), TypeError, "string, got 3"),
        (lambda: pos_tag(["a"], lang="rus"), NotImplementedError, "train another"),
        (lambda: pos_tag(["a"], tagset="brown"), ValueError, "'brown'"),
        (lambda: MemoryBasedTagger([]), ValueError, "empty"),
        (lambda: MemoryBasedTagger([["no", "tags"]]), ValueError, "'no'"),
        (lambda: MemoryBasedTagger(TOY, features=["colour[0]"]), ValueError, "colour.*use word"),
        (lambda: MemoryBasedTagger(features=["word[0]"]), ValueError, "give training data"),
        (lambda: MemoryBasedTagger(model="klingon"), FileNotFoundError, "klingon.*english"),
        (lambda: MemoryBasedTagger(threads=0), ValueError, "threads"),
    ],
)
def test_bad_input_names_the_value_and_the_fix(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_any_language_and_tag_set():
    assert MemoryBasedTagger(TOY).accuracy(TOY) == 1


def test_serves_as_a_backoff():
    chain = nltk.UnigramTagger([[("cat", "PET")]], backoff=MemoryBasedTagger())
    assert tags("The cat sat .", chain.tag) == "DT PET VBD ."
    assert tags("cat sat", chain.tag).startswith("PET VB")
    trained = nltk.BigramTagger([[("The", "DT"), ("dog", "PET")]], backoff=MemoryBasedTagger())
    assert tags("The dog ran", trained.tag) == "DT PET VBD"


def test_leaves_unsure_tags_to_its_backoff():
    words = ["The", "blorf", "zings", "grue", "."]
    shares = MemoryBasedTagger().confidences(words)
    tagger = MemoryBasedTagger(backoff=nltk.DefaultTagger("?"), cutoff_prob=0.95)
    unsure = [tag == "?" for _, tag in tagger.tag(words)]
    assert unsure == [share < 0.95 for share in shares]
    assert True in unsure and False in unsure


def test_brill_rules_train_on_top_of_it():
    gold = [[("The", "DT"), ("cat", "PET"), ("sat", "VBD")]] * 3
    trainer = brill_trainer.BrillTaggerTrainer(MemoryBasedTagger(), brill.nltkdemo18())
    assert trainer.train(gold).accuracy(gold) == 1


def test_confusion_follows_what_is_learned():
    tagger, gold = MemoryBasedTagger(), [[("The", "DT"), ("cat", "PET")]]
    assert tagger.confusion(gold)["PET", "NN"] == 1
    tagger.learn(gold)
    assert tagger.confusion(gold)["PET", "PET"] == tagger.recall(gold)["PET"] == 1
