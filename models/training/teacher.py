"""The teacher: the tagger's network on top of a frozen pretrained encoder.

The encoder is the lower layers of the RoBERTa in spaCy's en_core_web_trf, in int8 for CPU speed.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import spacy
import torch
from corpus import Batch, Corpus
from network import Network, Shape, apply_dropout
from spacy.tokens import Doc
from torch import Tensor, nn
from vocabulary import Labels

SHAPE = Shape(width=256, hidden=160, layers=2, arc=160)
DROPOUT = 0.15
ENCODER_LAYER_COUNT = 10
ENCODER_WIDTH = 768
MAX_SENTENCE_PIECES = 500
BATCH_PIECES = 400


class FrozenEncoder:
    def __init__(self) -> None:
        self.nlp = spacy.load("en_core_web_trf", enable=["transformer"])
        model = self.nlp.get_pipe("transformer").model  # type: ignore[attr-defined]
        self.piece_encoder = model.get_ref("piece_encoder")
        encoder = model.get_ref("transformer").shims[0]._model.curated_encoder.eval()
        encoder.layers = encoder.layers[:ENCODER_LAYER_COUNT]
        config = {nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
        self.encoder = torch.ao.quantization.quantize_dynamic(encoder, config)

    def encode_pieces(self, sentences: list[np.ndarray]) -> Iterator[tuple[int, Tensor]]:
        """Yields each sentence's index and the states of its pieces, batched by length."""
        by_length = defaultdict(list)
        for index, piece_ids in enumerate(sentences):
            by_length[min(len(piece_ids), MAX_SENTENCE_PIECES)].append(index)
        for length, indices in by_length.items():
            for batch in torch.tensor(indices).split(1 + BATCH_PIECES // length):
                ids = torch.stack([torch.tensor(sentences[index][:length]) for index in batch])
                states = self.encoder(ids.long()).all_outputs[-1]
                yield from zip(batch.tolist(), states, strict=True)

    @torch.no_grad()
    def encode_corpus(self, corpus: Corpus) -> Tensor:
        """Returns the mean state of each word's pieces, with a row for each of `corpus.tokens`."""
        docs = [Doc(self.nlp.vocab, words=words) for words in corpus.get_words()]
        pieces = self.piece_encoder.predict(docs)
        context = torch.zeros(len(corpus.tokens), ENCODER_WIDTH, dtype=torch.half)
        sentence_rows = context.split(corpus.lengths.tolist())
        for index, states in self.encode_pieces([sentence.dataXd for sentence in pieces]):
            # The first and last counts are those of the start and end tokens.
            piece_counts = torch.tensor(pieces[index].lengths)
            word_indices = torch.repeat_interleave(piece_counts)[: len(states)].long()
            sums = torch.zeros(len(piece_counts), ENCODER_WIDTH).index_add_(0, word_indices, states)
            sentence_rows[index].copy_((sums / piece_counts[:, None])[1:-1])
        return context


class Teacher(Network):
    """Reads datasets whose `context` is the output of `FrozenEncoder`."""

    def __init__(self, labels: Labels, vectors: Tensor) -> None:
        super().__init__(SHAPE, labels, vectors, DROPOUT)
        self.context = nn.Linear(ENCODER_WIDTH, SHAPE.width)

    def embed_batch(self, batch: Batch) -> Tensor:
        assert batch.context is not None
        context = apply_dropout(batch.context, self.dropout if self.training else 0.0)
        return super().embed_batch(batch) + self.context(context)
