"""The tagger: summed embeddings, LSTM layers, and output layers for tags, arcs and relations."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import torch
from corpus import IGNORED, Batch
from torch import Tensor, nn
from torch.nn import functional
from vocabulary import Labels

# Inclusive upper bounds of the distance classes, on each side of a word. Distance 0 is the root.
DISTANCE_BOUNDS = [0, 1, 2, 3, 4, 5, 7, 10, 15, 25]
DISTANCE_CLASS_COUNT = 2 * len(DISTANCE_BOUNDS) + 1
VECTOR_SCALE = 0.3
MIN_WORD_DROPOUT = 0.03
FREQUENT_WORD_COUNT = 300
# The probability that a training sentence is given the embedding of its treebank.
SOURCE_PROBABILITY = 0.35


@dataclass(frozen=True)
class Shape:
    width: int  # of the residual stream
    hidden: int  # of each LSTM direction
    layers: int
    arc: int  # 0 selects the paper's tagger: a unidirectional stack with no arc scores
    drafts: tuple[int, ...] = ()  # 0-based indices of the layers that a `DraftLayer` precedes
    draft_width: int = 32
    feature_set: str = "lexical"


class Scores(NamedTuple):
    """The score of relation r between d and its head h is as_dependent[d, r] + as_head[h, r]."""

    upos: Tensor
    xpos: Tensor
    arcs: Tensor | None = None
    as_dependent: Tensor | None = None
    as_head: Tensor | None = None
    draft_arcs: tuple[Tensor, ...] = ()


def classify_distances(offsets: Tensor) -> Tensor:
    magnitudes = torch.bucketize(offsets.abs(), torch.tensor(DISTANCE_BOUNDS))
    return len(DISTANCE_BOUNDS) + offsets.sign() * magnitudes


@cache
def get_distance_classes(length: int) -> Tensor:
    """Returns the distance class of each [dependent, head] pair."""
    positions = torch.arange(length)
    return classify_distances(positions[None] - positions[:, None])


def apply_dropout(x: Tensor, rate: float) -> Tensor:
    """Variational dropout: all words of a sentence share one mask, which is cheaper to sample."""
    if not rate:
        return x
    return x * x.new_empty(x.shape[0], 1, x.shape[2]).bernoulli_(1 - rate).div_(1 - rate)


def look_up_rows(table: nn.Embedding, ids: Tensor) -> Tensor:
    """Equals `table(ids)`, but its backward pass does not sort `ids`."""
    return table.weight.index_select(0, ids.flatten()).unflatten(0, ids.shape)


class LstmBlock(nn.Module):
    """A bidirectional LSTM projected to a narrow residual stream, which saves multiplications."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(shape.width)
        self.lstm = nn.LSTM(shape.width, shape.hidden, batch_first=True, bidirectional=True)
        self.output = nn.Linear(2 * shape.hidden, shape.width)

    def forward(self, x: Tensor, dropout: float) -> Tensor:
        states = self.lstm(apply_dropout(self.norm(x), dropout))[0]
        return x + self.output(apply_dropout(states, dropout))


class ArcScorer(nn.Module):
    """Scores each [dependent, head] pair: a bilinear term plus a term for the distance class."""

    def __init__(self, width: int, size: int) -> None:
        super().__init__()
        self.dependent, self.head = nn.Linear(width, size), nn.Linear(width, size)
        self.distance = nn.Linear(width, DISTANCE_CLASS_COUNT)
        self.scale = size**-0.5

    def forward(self, x: Tensor) -> Tensor:
        pairs = self.dependent(x) @ self.head(x).mT * self.scale
        return pairs + self.distance(x).gather(2, get_distance_classes(x.shape[1]).expand_as(pairs))


class DraftLayer(nn.Module):
    """Predicts arcs early, and adds to each word its expected head and expected dependents."""

    def __init__(self, width: int, size: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.arc_scorer = ArcScorer(width, size)
        self.from_head, self.from_dependents = nn.Linear(width, size), nn.Linear(width, size)
        self.from_self = nn.Linear(width, 2 * size)
        self.output = nn.Linear(2 * size, width)
        nn.init.zeros_(self.output.weight)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the updated residual stream and the arc scores."""
        normalized = self.norm(x)
        arcs = self.arc_scorer(normalized)
        probabilities = arcs.softmax(-1)
        head = probabilities @ self.from_head(normalized)
        dependents = probabilities.mT @ self.from_dependents(normalized)
        messages = torch.cat([head, dependents], -1) + self.from_self(normalized)
        return x + self.output(messages.relu()), arcs


class RelationScorer(nn.Module):
    """Computes `Scores.as_dependent` from a word and its expected head, and `Scores.as_head`."""

    def __init__(self, width: int, size: int, relation_count: int) -> None:
        super().__init__()
        self.from_self, self.from_head = nn.Linear(width, size), nn.Linear(width, size)
        self.as_dependent = nn.Linear(size, relation_count)
        self.as_head = nn.Linear(width, relation_count)

    def forward(self, x: Tensor, arcs: Tensor) -> tuple[Tensor, Tensor]:
        expected_head = arcs.softmax(-1).detach() @ self.from_head(x)
        return self.as_dependent((self.from_self(x) + expected_head).relu()), self.as_head(x)


class Network(nn.Module):
    vectors: Tensor

    def __init__(
        self,
        shape: Shape,
        labels: Labels,
        vectors: Tensor,
        dropout: float,
        feature_dropout: float = 0.0,
    ) -> None:
        super().__init__()
        self.shape, self.dropout, self.feature_dropout = shape, dropout, feature_dropout
        self.register_buffer("vectors", vectors, persistent=False)
        self.words = nn.Embedding(labels.trained_word_count, shape.width)
        self.hashed = nn.Embedding(labels.bucket_count, shape.width)
        self.sources = nn.Embedding(len(labels.sources), shape.width)
        for table in (self.words, self.hashed, self.sources):
            nn.init.normal_(table.weight, std=0.05)
        self.vector_projection = nn.Linear(vectors.shape[1], shape.width, bias=False)
        self.norm = nn.LayerNorm(shape.width)
        self.tagset_sizes = [len(labels.upos), len(labels.xpos)]
        self.tags = nn.Linear(shape.width, sum(self.tagset_sizes))
        if not shape.arc:
            self.stack = nn.LSTM(shape.width, shape.hidden, shape.layers, batch_first=True)
            return
        self.blocks = nn.ModuleList(LstmBlock(shape) for _ in range(shape.layers))
        self.drafts = nn.ModuleDict(
            {str(layer): DraftLayer(shape.width, shape.draft_width) for layer in shape.drafts}
        )
        self.arc_scorer = ArcScorer(shape.width, shape.arc)
        self.relation_scorer = RelationScorer(shape.width, shape.arc, len(labels.relations))

    def embed_words(self, word_ids: Tensor) -> Tensor:
        trained = look_up_rows(self.words, word_ids * (word_ids < self.words.num_embeddings))
        return trained + VECTOR_SCALE * self.vector_projection(self.vectors[word_ids])

    def embed_batch(self, batch: Batch) -> Tensor:
        word_ids, sources = batch.features[..., 0], batch.sources[:, :1]
        if self.training:
            # Rare words have high ids, and are dropped more because they resemble unknown words.
            scale = 0.3 + (word_ids >= FREQUENT_WORD_COUNT)
            rates = max(self.dropout, MIN_WORD_DROPOUT) * scale
            word_ids = word_ids * (torch.rand_like(rates) >= rates.clamp(min=self.feature_dropout))
            sources = sources * (torch.rand_like(sources.float()) < SOURCE_PROBABILITY)
        hashed = look_up_rows(self.hashed, batch.features[..., 1:])
        if self.training and self.feature_dropout:
            hashed = hashed * functional.dropout(
                torch.ones_like(hashed[..., :1]), self.feature_dropout
            )
        return hashed.sum(2) + self.embed_words(word_ids) + look_up_rows(self.sources, sources)

    def forward(self, batch: Batch) -> Scores:
        dropout = self.dropout if self.training else 0.0
        x = self.embed_batch(batch)
        if not self.shape.arc:
            return Scores(*self.tags(self.stack(self.norm(x))[0]).split(self.tagset_sizes, -1))
        draft_arcs = []
        for layer, block in enumerate(self.blocks):
            if layer in self.shape.drafts:
                x, arcs = self.drafts[str(layer)](x)
                draft_arcs.append(arcs)
            x = block(x, dropout)
        x = apply_dropout(self.norm(x), dropout / 2)
        upos, xpos = self.tags(x).split(self.tagset_sizes, -1)
        arcs = self.arc_scorer(x)
        as_dependent, as_head = self.relation_scorer(x, arcs)
        return Scores(upos, xpos, arcs, as_dependent, as_head, tuple(draft_arcs))


def score_relations(scores: Scores, heads: Tensor) -> Tensor:
    """Returns the [sentence, word, relation] scores of the arcs from `heads`."""
    assert scores.as_dependent is not None and scores.as_head is not None
    indices = heads[..., None].expand_as(scores.as_head)
    return scores.as_dependent + scores.as_head.gather(1, indices)


def compute_loss(scores: Scores, batch: Batch) -> Tensor:
    """Returns the weighted cross-entropy, summed over words."""
    terms = [(0.3, scores.upos, batch.upos), (0.5, scores.xpos, batch.xpos)]
    if scores.arcs is not None:
        terms.append((1.0, scores.arcs, batch.heads))
        terms += [(0.3 / len(scores.draft_arcs), arcs, batch.heads) for arcs in scores.draft_arcs]
        terms.append((0.7, score_relations(scores, batch.heads), batch.relations))
    losses = [
        weight
        * functional.cross_entropy(
            logits.flatten(0, 1), gold.flatten(), ignore_index=IGNORED, reduction="none"
        )
        for weight, logits, gold in terms
    ]
    return torch.stack(losses).sum()
