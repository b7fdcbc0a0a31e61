"""Writes a trained network as an ONNX graph, with its labels and vocabulary in a JSON file.

The graph is built node by node and is time-major, as ONNX's LSTM requires, so it has no redundant
transposes. Its input is `ids` [feature, word, sentence], for sentences of one length. Its outputs
are `tags` [word, sentence, UPOS + XPOS] and, unless it only tags, `arcs` [sentence, dependent,
head], `as_dependent` [sentence, word, relation] and `as_head` [sentence, word, relation].

Layer normalization is slow in WASM, so the graph computes the same function in a cheaper way. All
that is added to the residual stream has a mean of 0, which leaves an RMS normalization, and the
normalization's bias is folded into the layers that read its output.
"""

import json
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np
import onnx
import torch
from network import DISTANCE_BOUNDS, ArcScorer, DraftLayer, LstmBlock, Network, classify_distances
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn
from vocabulary import Labels

FORMAT_VERSION = 1
OPSET_VERSION = 23
IR_VERSION = 11
# PyTorch orders an LSTM's gates i, f, g, o, and ONNX orders them i, o, f, g.
ONNX_GATE_ORDER = [0, 3, 1, 2]


class Normalized(NamedTuple):
    """The output of a layer normalization: the tensor `name`, before `offset` is added."""

    name: str
    offset: Tensor

    def fold_offset(self, weight: Tensor, bias: Tensor) -> Tensor:
        """Returns the bias with which a linear layer can read `name` directly."""
        return bias + weight @ self.offset


class GraphBuilder:
    """Each method appends nodes, and returns the name of their output."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add_constant(self, value: Any) -> str:
        array = value.detach().numpy() if isinstance(value, Tensor) else np.asarray(value)
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def add_node(self, operator: str, *inputs: Any, output: str = "", **attributes: Any) -> str:
        names = [x if isinstance(x, str) else self.add_constant(x) for x in inputs]
        output = output or f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def add_affine(self, x: str, weight: Tensor, bias: Tensor, output: str = "") -> str:
        return self.add_node("Add", self.add_node("MatMul", x, weight.T), bias, output=output)

    def add_linear(
        self, x: Normalized, layer: nn.Linear, scale: float = 1.0, output: str = ""
    ) -> str:
        bias = x.fold_offset(layer.weight, layer.bias)
        return self.add_affine(x.name, layer.weight * scale, bias * scale, output)

    def add_residual(self, x: str, layer: nn.Linear) -> str:
        """Applies a layer whose output is added to the residual stream."""
        return self.add_affine(
            x, layer.weight - layer.weight.mean(0), layer.bias - layer.bias.mean()
        )

    def add_norm(self, x: str, layer: nn.LayerNorm) -> Normalized:
        name = self.add_node("RMSNormalization", x, layer.weight, epsilon=layer.eps)
        return Normalized(name, layer.bias)

    def add_batch_major(self, x: Normalized) -> Normalized:
        return Normalized(self.add_transpose(x.name, 1, 0, 2), x.offset)

    def add_transpose(self, x: str, *permutation: int) -> str:
        return self.add_node("Transpose", x, perm=permutation)

    def add_lstm(self, x: Normalized, lstm: nn.LSTM, layer: int = 0) -> str:
        suffixes = ["", "_reverse"] if lstm.bidirectional else [""]

        def get_gates(name: str) -> Tensor:
            stacked = torch.stack([getattr(lstm, f"{name}_l{layer}{end}") for end in suffixes])
            return stacked.unflatten(1, (4, -1))[:, ONNX_GATE_ORDER].flatten(1, 2)

        input_bias = x.fold_offset(get_gates("weight_ih"), get_gates("bias_ih"))
        states = self.add_node(
            "LSTM",
            *(x.name, get_gates("weight_ih"), get_gates("weight_hh")),
            torch.cat([input_bias, get_gates("bias_hh")], 1),
            hidden_size=lstm.hidden_size,
            direction="bidirectional" if lstm.bidirectional else "forward",
        )
        return self.add_node("Reshape", self.add_transpose(states, 0, 2, 1, 3), [0, 0, -1])


def add_embeddings(graph: GraphBuilder, network: Network) -> str:
    """Stores one table, of hashed rows and then word rows, as int8 with a scale for each column."""
    words = network.embed_words(torch.arange(len(network.vectors))) + network.sources.weight[0]
    table = torch.cat([network.hashed.weight, words])
    table -= table.mean(1, keepdim=True)
    scales = table.abs().amax(0) / 127
    # Rows are dequantized after the lookup: a whole float table would inflate WASM's memory.
    quantized = graph.add_node("Gather", (table / scales).round().to(torch.int8), "ids")
    # Not Cast, whose large WASM function takes V8 over a second and 100 MB to compile.
    dequantized = graph.add_node("DequantizeLinear", quantized, np.float32(1))
    return graph.add_node("Mul", graph.add_node("ReduceSum", dequantized, [0], keepdims=0), scales)


def add_distance_classes(graph: GraphBuilder) -> str:
    """The output is [sentence, dependent, head]."""
    add_node, sizes = graph.add_node, graph.add_node("Shape", "ids")
    positions = add_node("Range", 0, add_node("Gather", sizes, 1), 1)
    rows, columns = (add_node("Unsqueeze", positions, [axis]) for axis in (0, 1))
    limit = DISTANCE_BOUNDS[-1] + 1
    indices = add_node(
        "Add", add_node("Clip", add_node("Sub", rows, columns), -limit, limit), limit
    )
    classes = add_node("Gather", classify_distances(torch.arange(-limit, limit + 1)).int(), indices)
    return add_node("Expand", classes, add_node("Gather", sizes, [2, 1, 1]))


def add_arcs(
    graph: GraphBuilder, scorer: ArcScorer, x: Normalized, classes: str, output: str = ""
) -> str:
    dependents = graph.add_linear(x, scorer.dependent, scale=scorer.scale)
    # The head's bias would add one constant to all of a dependent's scores.
    heads = graph.add_transpose(graph.add_node("MatMul", x.name, scorer.head.weight.T), 0, 2, 1)
    by_class = graph.add_linear(x, scorer.distance)
    distances = graph.add_node("GatherElements", by_class, classes, axis=2)
    pairs = graph.add_node("MatMul", dependents, heads)
    return graph.add_node("Add", pairs, distances, output=output)


def add_draft(graph: GraphBuilder, draft: DraftLayer, states: str, classes: str) -> str:
    add_node, add_linear = graph.add_node, graph.add_linear
    x = graph.add_batch_major(graph.add_norm(states, draft.norm))
    probabilities = add_node("Softmax", add_arcs(graph, draft.arc_scorer, x, classes), axis=-1)
    head = add_node("MatMul", probabilities, add_linear(x, draft.from_head))
    transposed = graph.add_transpose(probabilities, 0, 2, 1)
    dependents = add_node("MatMul", transposed, add_linear(x, draft.from_dependents))
    neighbors = add_node("Concat", head, dependents, axis=2)
    messages = add_node("Relu", add_node("Add", neighbors, add_linear(x, draft.from_self)))
    update = graph.add_residual(messages, draft.output)
    return add_node("Add", states, graph.add_transpose(update, 1, 0, 2))


def add_arc_outputs(
    graph: GraphBuilder, network: Network, states: Normalized, classes: str
) -> None:
    add_node, add_linear, scorer = graph.add_node, graph.add_linear, network.relation_scorer
    x = graph.add_batch_major(states)
    arcs = add_arcs(graph, network.arc_scorer, x, classes, output="arcs")
    head = add_node("MatMul", add_node("Softmax", arcs, axis=-1), add_linear(x, scorer.from_head))
    hidden = add_node("Relu", add_node("Add", add_linear(x, scorer.from_self), head))
    graph.add_affine(hidden, scorer.as_dependent.weight, scorer.as_dependent.bias, "as_dependent")
    add_linear(x, scorer.as_head, output="as_head")


def build_graph(network: Network) -> GraphBuilder:
    graph = GraphBuilder()
    x = add_embeddings(graph, network)
    if network.shape.arc:
        classes = add_distance_classes(graph)
        for layer, block in enumerate(network.blocks):
            assert isinstance(block, LstmBlock)
            if layer in network.shape.drafts:
                x = add_draft(graph, cast(DraftLayer, network.drafts[str(layer)]), x, classes)
            states = graph.add_lstm(graph.add_norm(x, block.norm), block.lstm)
            x = graph.add_node("Add", x, graph.add_residual(states, block.output))
        features = graph.add_norm(x, network.norm)
        add_arc_outputs(graph, network, features, classes)
    else:
        features = graph.add_norm(x, network.norm)
        for layer in range(network.shape.layers):
            states = graph.add_lstm(features, network.stack, layer)
            features = Normalized(states, torch.zeros(network.shape.hidden))
    graph.add_linear(features, network.tags, output="tags")
    return graph


@torch.no_grad()
def export_model(network: Network, labels: Labels, path: Path) -> None:
    graph = build_graph(network)
    names = ["tags", "arcs", "as_dependent", "as_head"] if network.shape.arc else ["tags"]
    ids = helper.make_tensor_value_info("ids", TensorProto.INT32, ["feature", "word", "sentence"])
    outputs = [helper.make_tensor_value_info(n, TensorProto.FLOAT, [None] * 3) for n in names]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "dph", [ids], outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", OPSET_VERSION)],
        ir_version=IR_VERSION,
    )
    onnx.checker.check_model(model)
    path.parent.mkdir(parents=True, exist_ok=True)
    onnx.save(model, path)
    metadata = {
        "format": FORMAT_VERSION,
        "features": labels.feature_set,
        "upos": labels.upos,
        "xpos": labels.xpos,
        "relations": labels.relations if network.shape.arc else [],
        "vocabulary": labels.vocabulary,
    }
    text = json.dumps(metadata, ensure_ascii=False, separators=(",", ":"))
    path.with_suffix(".json").write_text(text + "\n", encoding="utf-8")
