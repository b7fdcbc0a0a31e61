"""Builds a model's vocabulary and label sets, and encodes a corpus with them."""

import json
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from corpus import IGNORED, STRING_COLUMNS, Corpus, Dataset
from torch import Tensor

from treebanks import MISSING, UPOS_TAGS

FEATURE_SCRIPT = Path(__file__).with_name("print_features.ts")
# This many words of the pretrained vectors are in the vocabulary even if the data lacks them.
VECTOR_WORD_COUNT = 48_000
# The minimum count of a word with its own embedding is 2, plus 1 for each multiple of this size.
WORDS_PER_MIN_COUNT = 500_000
MAX_MIN_COUNT = 6


class WordFeatures(NamedTuple):
    """Each word's vocabulary key and hashed embedding rows, which are below `bucket_count`."""

    keys: list[str]
    buckets: np.ndarray
    bucket_count: int


@dataclass
class Labels:
    """Index 0 of `vocabulary` is the unknown word, and index 0 of `sources` is "unspecified"."""

    feature_set: str
    bucket_count: int
    vocabulary: list[str]
    trained_word_count: int  # words from this index on have only a pretrained vector
    upos: list[str]
    xpos: list[str]
    relations: list[str]
    sources: list[str]


def compute_features(words: list[str], feature_set: str) -> WordFeatures:
    """Runs the parser's TypeScript feature code, so that training and inference cannot differ."""
    command = ["deno", "run", "--no-config", "--allow-env", str(FEATURE_SCRIPT), feature_set]
    try:
        reply = json.loads(subprocess.check_output(command, input=json.dumps(words).encode()))
    except FileNotFoundError:
        raise SystemExit("Cannot compute word features: `deno` is not on the PATH") from None
    buckets = np.array([word["buckets"] for word in reply["words"]], np.int32)
    return WordFeatures([word["key"] for word in reply["words"]], buckets, reply["size"])


def create_labels(
    corpus: Corpus, xpos: list[str], feature_set: str, vector_source: str | None
) -> tuple[Labels, Tensor]:
    """Returns the label sets of `corpus`, and a pretrained vector for each vocabulary entry."""
    features = compute_features(corpus.strings["words"], feature_set)
    counts: Counter[str] = Counter()
    for key, count in zip(features.keys, np.bincount(corpus.tokens[:, 0]).tolist(), strict=True):
        counts[key] += count
    min_count = min(2 + len(corpus.tokens) // WORDS_PER_MIN_COUNT, MAX_MIN_COUNT)
    trained_words, pretrained = [""], {}
    if feature_set == "lexical":
        trained_words += [key for key, count in counts.most_common() if count >= min_count]
        pretrained = read_vectors(vector_source) if vector_source else {}
    vocabulary = list(dict.fromkeys([*trained_words, *list(pretrained)[:VECTOR_WORD_COUNT]]))
    zeros = np.zeros_like(next(iter(pretrained.values()), np.zeros(1, np.float32)))
    vectors = torch.from_numpy(np.stack([pretrained.get(key, zeros) for key in vocabulary])).float()
    labels = Labels(
        feature_set,
        features.bucket_count,
        vocabulary,
        len(trained_words),
        upos=sorted({*UPOS_TAGS, *corpus.strings["upos"]} - {MISSING}),
        xpos=xpos,
        relations=sorted(set(corpus.strings["relations"]) - {MISSING}),
        sources=sorted({"", *corpus.strings["sources"]}),
    )
    return labels, torch.nn.functional.normalize(vectors, dim=1) * vectors.shape[1] ** 0.5


def read_vectors(source: str) -> dict[str, np.ndarray]:
    """Returns vectors by vocabulary key, most frequent first.

    `source` is a spaCy package, or an .npz file with the arrays `words` and `vectors`.
    """
    if source.endswith(".npz"):
        arrays = np.load(source)
        words, rows = arrays["words"].tolist(), list(arrays["vectors"])
    else:
        import spacy

        vocab = spacy.load(source, enable=[], exclude=["tagger", "parser", "ner"]).vocab
        words = [vocab.strings[key] for key in list(vocab.vectors.keys())[: 4 * VECTOR_WORD_COUNT]]
        rows = [np.asarray(vocab.get_vector(word)) for word in words]
    vectors: dict[str, np.ndarray] = {}
    for key, row in zip(compute_features(words, "lexical").keys, rows, strict=True):
        vectors.setdefault(key, row)
    return vectors


def encode_corpus(corpus: Corpus, labels: Labels) -> Dataset:
    """A row of the result's `features` is a word form's vocabulary index, then its hashed rows."""
    word_ids = {key: index for index, key in enumerate(labels.vocabulary)}
    keys, buckets, _ = compute_features(corpus.strings["words"], labels.feature_set)
    features = np.column_stack(
        [np.array([word_ids.get(key, 0) for key in keys], np.int32), buckets]
    )
    tokens = corpus.tokens.copy()
    for column, name in enumerate(STRING_COLUMNS[1:], 1):
        ids = {label: index for index, label in enumerate(getattr(labels, name))}
        default = 0 if name == "sources" else IGNORED
        mapping = np.array([ids.get(label, default) for label in corpus.strings[name]])
        tokens[:, column] = mapping[corpus.tokens[:, column]]
    return Dataset(torch.from_numpy(features), torch.from_numpy(tokens), corpus.lengths)
