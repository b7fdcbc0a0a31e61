"""Initializes a network from an ONNX model of the same shape, which `export_model` has written."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import cast

import onnx
import torch
from export import ONNX_GATE_ORDER
from network import VECTOR_SCALE, ArcScorer, DraftLayer, LstmBlock, Network
from onnx import numpy_helper
from torch import Tensor, nn
from vocabulary import Labels


class WeightReader:
    """Copies the constants of a graph into layers, in the order that `build_graph` adds them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        arrays = map(numpy_helper.to_array, onnx.load(path).graph.initializer)
        self.constants: Iterator[Tensor] = (
            torch.tensor(a).float() for a in arrays if a.ndim and a.dtype in ("int8", "float32")
        )

    def read_constant(self, *shape: int) -> Tensor:
        constant = next(self.constants, torch.zeros(0))
        if constant.shape != shape:
            raise SystemExit(
                f"{self.path} does not have the network's shape, or an older exporter wrote it: "
                f"expected a tensor of size {list(shape)}, found {list(constant.shape)}"
            )
        return constant

    def load_norm(self, layer: nn.LayerNorm) -> None:
        """The graph has folded the bias into the layers that follow."""
        layer.weight.copy_(self.read_constant(*layer.weight.shape))
        layer.bias.zero_()

    def load_linear(self, *layers: nn.Linear, scale: float = 1.0) -> None:
        for layer in layers:
            layer.weight.copy_(self.read_constant(*layer.weight.T.shape).T / scale)
            layer.bias.copy_(self.read_constant(*layer.bias.shape) / scale)

    def load_arc_scorer(self, scorer: ArcScorer) -> None:
        self.load_linear(scorer.dependent, scale=scorer.scale)
        scorer.head.weight.copy_(self.read_constant(*scorer.head.weight.T.shape).T)
        self.load_linear(scorer.distance)

    def load_draft(self, draft: DraftLayer) -> None:
        self.load_norm(draft.norm)
        self.load_arc_scorer(draft.arc_scorer)
        self.load_linear(draft.from_head, draft.from_dependents, draft.from_self, draft.output)

    def load_block(self, block: LstmBlock) -> None:
        self.load_norm(block.norm)
        lstm, gate_count = block.lstm, 4 * block.lstm.hidden_size
        weights = {
            "weight_ih": self.read_constant(2, gate_count, lstm.input_size),
            "weight_hh": self.read_constant(2, gate_count, lstm.hidden_size),
        }
        weights["bias_ih"], weights["bias_hh"] = self.read_constant(2, 2 * gate_count).chunk(2, 1)
        for name, values in weights.items():
            reordered = values.unflatten(1, (4, -1))[:, torch.tensor(ONNX_GATE_ORDER).argsort()]
            for suffix, direction in zip(("", "_reverse"), reordered.flatten(1, 2), strict=True):
                getattr(lstm, f"{name}_l0{suffix}").copy_(direction)
        self.load_linear(block.output)


def read_labels(path: Path, bucket_count: int) -> Labels:
    """Returns the labels of the ONNX model at `path`, with an embedding for each of its words."""
    metadata = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    return Labels(
        feature_set=metadata["features"],
        bucket_count=bucket_count,
        vocabulary=metadata["vocabulary"],
        trained_word_count=len(metadata["vocabulary"]),
        upos=metadata["upos"],
        xpos=metadata["xpos"],
        relations=metadata["relations"],
        sources=[""],
    )


@torch.no_grad()
def load_exported_weights(network: Network, labels: Labels, path: Path) -> None:
    """The model must score arcs and have the tags and relations of `labels`, but not its words."""
    exported = read_labels(path, labels.bucket_count)
    for name in ("upos", "xpos", "relations"):
        if difference := set(getattr(exported, name)) ^ set(getattr(labels, name)):
            raise SystemExit(f"{path} and the data differ in {name}: {sorted(difference)}")
    reader, width = WeightReader(path), network.shape.width
    table = reader.read_constant(labels.bucket_count + len(exported.vocabulary), width)
    load_embeddings(network, labels, table * reader.read_constant(width), exported.vocabulary)
    for layer, block in enumerate(network.blocks):
        if layer in network.shape.drafts:
            reader.load_draft(cast(DraftLayer, network.drafts[str(layer)]))
        reader.load_block(cast(LstmBlock, block))
    reader.load_norm(network.norm)
    reader.load_arc_scorer(network.arc_scorer)
    scorer = network.relation_scorer
    reader.load_linear(scorer.from_head, scorer.from_self, scorer.as_dependent, scorer.as_head)
    reader.load_linear(network.tags)


def load_embeddings(network: Network, labels: Labels, table: Tensor, vocabulary: list[str]) -> None:
    """Splits each exported word row into a projected vector, by least squares, and a residual."""
    hashed, word_rows = table.tensor_split([labels.bucket_count])
    old_ids = {key: index for index, key in enumerate(vocabulary)}
    ids = torch.tensor([old_ids.get(key, 0) for key in labels.vocabulary])
    offsets, vectors = word_rows[ids] - word_rows[0], VECTOR_SCALE * network.vectors
    projection = torch.linalg.lstsq(vectors[ids > 0], offsets[ids > 0]).solution
    residuals = (offsets - vectors @ projection) * (ids > 0)[:, None]
    network.hashed.weight.copy_(hashed)
    network.vector_projection.weight.copy_(projection.T)
    network.words.weight.copy_(word_rows[0] + residuals[: labels.trained_word_count])
    network.sources.weight.zero_()
