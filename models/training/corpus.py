"""Stores sentences as flat integer arrays, and converts them to batches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from treebanks import Sentence

# The label of a word that is excluded from the loss.
IGNORED = -100
STRING_COLUMNS = ("words", "upos", "xpos", "relations", "sources")


@dataclass
class Corpus:
    """`tokens` has a row for each word: an index into each list of `strings`, then the head.

    The head is a 0-based index in the sentence, and a root is its own head.
    """

    strings: dict[str, list[str]]
    tokens: np.ndarray
    lengths: np.ndarray

    def get_words(self) -> list[list[str]]:
        """Returns the word forms of each sentence."""
        form_ids = np.split(self.tokens[:, 0], np.cumsum(self.lengths)[:-1])
        return [[self.strings["words"][form] for form in ids] for ids in form_ids]


def create_corpus(sentences: Sequence[Sentence]) -> Corpus:
    strings, columns = {}, []
    for name in STRING_COLUMNS:
        if name == "sources":
            values = [s.source for s in sentences for _ in s.words]
        else:
            values = [value for s in sentences for value in getattr(s, name)]
        indices = {value: index for index, value in enumerate(dict.fromkeys(values))}
        strings[name] = list(indices)
        columns.append([indices[value] for value in values])
    columns.append([head - 1 if head else i for s in sentences for i, head in enumerate(s.heads)])
    lengths = np.array([len(s.words) for s in sentences], np.int64)
    return Corpus(strings, np.array(columns, np.int32).T.copy(), lengths)


def concatenate_corpora(corpora: Sequence[Corpus]) -> Corpus:
    tokens = np.concatenate([corpus.tokens for corpus in corpora])
    strings = {}
    for column, name in enumerate(STRING_COLUMNS):
        indices: dict[str, int] = {}
        parts = []
        for corpus in corpora:
            new_indices = [indices.setdefault(text, len(indices)) for text in corpus.strings[name]]
            parts.append(np.array(new_indices, np.int32)[corpus.tokens[:, column]])
        tokens[:, column] = np.concatenate(parts)
        strings[name] = list(indices)
    return Corpus(strings, tokens, np.concatenate([corpus.lengths for corpus in corpora]))


class Batch(NamedTuple):
    """Sentences of one length, as [sentence, word] tensors. `features` has a third dimension."""

    features: Tensor
    upos: Tensor
    xpos: Tensor
    relations: Tensor
    sources: Tensor
    heads: Tensor
    context: Tensor | None


class BatchIndex(NamedTuple):
    """The sentence length of a batch, and the row of `tokens` at which each sentence starts."""

    length: int
    offsets: np.ndarray

    def get_rows(self) -> Tensor:
        return torch.from_numpy(self.offsets[:, None] + np.arange(self.length))


@dataclass
class Dataset:
    """A corpus whose strings are replaced by a model's label ids.

    Column 0 of `tokens` indexes `features`, which has a row for each distinct word form.
    `context`, which only the teacher reads, has a pretrained state for each row of `tokens`.
    """

    features: Tensor
    tokens: Tensor
    lengths: np.ndarray
    context: Tensor | None = None

    def get_batch(self, index: BatchIndex) -> Batch:
        rows = index.get_rows()
        forms, upos, xpos, relations, sources, heads = self.tokens[rows].long().unbind(-1)
        context = None if self.context is None else self.context[rows].float()
        return Batch(self.features[forms].long(), upos, xpos, relations, sources, heads, context)

    def split_into_batches(
        self, batch_words: int, sentence_indices: np.ndarray | None = None
    ) -> list[BatchIndex]:
        """Groups sentences (by default, all) by length, and keeps their order within a length."""
        selection = slice(None) if sentence_indices is None else sentence_indices
        offsets = (np.cumsum(self.lengths) - self.lengths)[selection]
        lengths = self.lengths[selection]
        batches = []
        for length in np.flatnonzero(np.bincount(lengths)).tolist():
            group = offsets[lengths == length]
            batch_count = -(-len(group) // max(1, batch_words // length))
            batches += [BatchIndex(length, part) for part in np.array_split(group, batch_count)]
        return batches

    def sample_batches(
        self, weights: np.ndarray, batch_words: int, rng: np.random.Generator
    ) -> list[BatchIndex]:
        """Returns one shuffled epoch, in which sentence i occurs `weights[i]` times on average."""
        counts = (weights + rng.random(len(weights))).astype(np.int64)
        sentence_indices = rng.permutation(np.repeat(np.arange(len(weights)), counts))
        batches = self.split_into_batches(batch_words, sentence_indices)
        return [batches[index] for index in rng.permutation(len(batches))]
