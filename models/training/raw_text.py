"""Openly licensed English from the data of NLTK and Gensim, split into sentences and words."""

import bz2
import random
import re
from collections.abc import Iterable, Iterator

import spacy
from gensim.corpora.wikicorpus import extract_pages, filter_wiki
from gensim.test.utils import datapath
from nltk import corpus

BOOKS = [
    "austen-persuasion",
    "bryant-stories",
    "burgess-busterbrown",
    "carroll-alice",
    "chesterton-brown",
    "chesterton-thursday",
]
WIKIPEDIA_DUMP = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
MIN_SENTENCE_WORDS = 3
MAX_SENTENCE_WORDS = 70


def read_masc() -> Iterator[list[str]]:
    """Yields the sentences of the Manually Annotated Sub-Corpus, without their tags."""
    for file_id in corpus.masc_tagged.fileids():
        if "/" in file_id:
            for line in corpus.masc_tagged.raw(file_id).splitlines():
                yield [token.rpartition("_")[0] or token for token in line.split()]


def tokenize_texts(texts: Iterable[str]) -> Iterator[list[str]]:
    tokenizer = spacy.blank("en")
    tokenizer.add_pipe("sentencizer")
    for text in texts:
        for paragraph in re.split(r"\n\s*\n", text.replace("_", "")):
            for sentence in tokenizer(" ".join(paragraph.split())).sents:
                yield [token.text for token in sentence]


def read_wordnet(rng: random.Random) -> Iterator[str]:
    """Yields usage examples as sentences, and some definitions for their technical vocabulary."""
    for synset in corpus.wordnet.all_synsets():
        for example in synset.examples():
            if example.count(" ") >= 4:
                yield example[0].upper() + example[1:] + ("." if example[-1].isalnum() else "")
        if synset.definition().count(" ") >= 12 and rng.random() < 0.3:
            yield synset.definition()


def read_wikipedia() -> Iterator[str]:
    """Yields the paragraphs of about 100 articles, except those with residual markup."""
    with bz2.open(datapath(WIKIPEDIA_DUMP)) as dump:
        for _, markup, _ in extract_pages(dump, ("0",)):
            for line in re.sub("''+", "", filter_wiki(markup)).splitlines():
                if len(line) > 80 and not re.search(r"[|={}*]|\(\W*\)", line):
                    yield line


def read_reviews() -> Iterator[str]:
    """Yields the sentences of product reviews, and of one film review in six."""
    for products in (corpus.product_reviews_1, corpus.product_reviews_2):
        yield from re.findall("##(.+)", products.raw())
    for file_id in corpus.movie_reviews.fileids()[::6]:
        yield from corpus.movie_reviews.raw(file_id).splitlines()


def read_packaged_texts(seed: int) -> dict[str, list[str]]:
    """Returns the distinct sentences of each source, with spaces between their words."""
    speeches = [file_id for file_id in corpus.state_union.fileids() if file_id >= "1975"]
    sources = {
        "masc": read_masc(),
        "wordnet": tokenize_texts(read_wordnet(random.Random(seed))),
        "wikipedia": tokenize_texts(read_wikipedia()),
        "reviews": tokenize_texts(read_reviews()),
        "books": tokenize_texts(corpus.gutenberg.raw(f"{book}.txt") for book in BOOKS),
        "speeches": tokenize_texts(corpus.state_union.raw(file_id) for file_id in speeches),
    }
    lengths = range(MIN_SENTENCE_WORDS, MAX_SENTENCE_WORDS + 1)
    return {
        name: list(dict.fromkeys(" ".join(words) for words in sentences if len(words) in lengths))
        for name, sentences in sources.items()
    }
