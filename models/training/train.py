"""Trains a tagger on UD treebanks and exports it to ONNX. Run it again to resume."""

import argparse
import os
import sys
from dataclasses import dataclass, fields, replace
from pathlib import Path

from export import export_model
from network import Network, Shape
from optimization import Schedule, configure_torch, train_network
from training_data import DataOptions, compute_fingerprint, load_data
from warm_start import load_exported_weights

# Without --epochs, the `generic` preset trains on about this many words, within `EPOCH_RANGE`.
GENERIC_TRAINING_WORDS = 480_000
EPOCH_RANGE = (8, 60)


@dataclass(frozen=True)
class Preset:
    """A network shape, and the default values of the options of the same names."""

    shape: Shape
    tagset: str = "xpos"
    vectors: str = "en_core_web_lg"
    noise: float = 0.12
    dropout: float = 0.1
    feature_dropout: float = 0.0
    weight_decay: float = 0.03
    epochs: int = 20  # 0 derives the number from the size of the data
    step_words: int = 2400
    learning_rate: float = 6e-3


PRESETS = {
    "generic": Preset(
        Shape(width=96, hidden=48, layers=4, arc=64, drafts=(2, 3)),
        tagset="auto",
        vectors="none",
        noise=0,
        dropout=0.3,
        feature_dropout=0.4,
        weight_decay=0.3,
        epochs=0,
        step_words=800,
        learning_rate=0.02,
    ),
    "default": Preset(Shape(width=80, hidden=64, layers=4, arc=48, drafts=(3,))),
    "fast": Preset(Shape(width=48, hidden=24, layers=3, arc=32, drafts=(2,), draft_width=24)),
    "paper": Preset(Shape(width=64, hidden=64, layers=3, arc=0, feature_set="spelling")),
}


def parse_source_weight(text: str) -> tuple[str, float]:
    name, _, weight = text.partition("=")
    try:
        if float(weight) >= 0:
            return name, float(weight)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected NAME=NUMBER, such as peps=2: received {text}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("preset", nargs="?", choices=PRESETS, default="generic", help="generic suits any language")
    add("--data", type=Path, default=Path("data/ud"), help="treebank directory, or a train file")
    add("--out", type=Path, help="ONNX file to write (default: models/PRESET.onnx)")
    add("--silver", type=Path, help="output directory of teach.py, to train on as well")
    add("--silver-words", type=int, default=700_000, help="silver words sampled in each epoch")
    add("--weights", type=parse_source_weight, nargs="+", default=[], metavar="NAME=NUMBER",
        help="sampling weight of a treebank or a silver text (default: 1)")  # fmt: skip
    add("--constructions", type=int, default=0, help="synthetic English examples in each epoch")
    add("--initialize", type=Path, help="ONNX model of the same shape to start from")
    add("--seed", type=int, default=1, help="random seed")
    add("--threads", type=int, default=1, help="number of CPU threads")
    add("--work", type=Path, default=Path("data/cache/training"), help="checkpoint directory")
    add = parser.add_argument_group("options whose default depends on the preset").add_argument
    add("--tagset", choices=["xpos", "upos", "auto"], help="column that the model's XPOS tags come "
        "from; auto is XPOS if every word has one of at most 100 tags")  # fmt: skip
    add("--vectors", help="spaCy package or .npz file of word vectors, or 'none'")
    add("--noise", type=float, help="fraction of sentences that are perturbed")
    add("--dropout", type=float, help="dropout rate of states and words")
    add("--feature-dropout", type=float, help="dropout rate of each input feature of a word")
    add("--weight-decay", type=float, help="weight decay, relative to the learning rate")
    add("--epochs", type=int, help="number of passes over the treebanks")
    add("--step-words", type=int, help="number of words in an optimizer step")
    add("--learning-rate", type=float, help="peak learning rate")
    add("--width", type=int, help="width of the residual stream")
    add("--hidden", type=int, help="hidden size of each LSTM direction")
    add("--layers", type=int, help="number of LSTM layers")
    add("--drafts", type=int, nargs="*", help="0-based layers that a draft layer precedes")
    add("--draft-width", type=int, help="size of a draft layer's projections")
    args = parser.parse_args()
    preset = PRESETS[args.preset]
    if args.epochs is not None and args.epochs < 1:
        parser.error(f"--epochs must be at least 1: received {args.epochs}")
    for field in fields(preset):
        if getattr(args, field.name, None) is None:
            setattr(args, field.name, getattr(preset, field.name))
    for name in ("noise", "dropout", "feature_dropout"):
        if not 0 <= getattr(args, name) < 1:
            parser.error(f"--{name} must be at least 0 and below 1: received {getattr(args, name)}")
    args.drafts = None if args.drafts is None else tuple(args.drafts)
    overrides = {field.name: getattr(args, field.name, None) for field in fields(Shape)}
    args.shape = replace(args.shape, **{k: v for k, v in overrides.items() if v is not None})
    if not all(0 <= layer < args.shape.layers for layer in args.shape.drafts):
        parser.error(f"--drafts must be below --layers: received {args.shape.drafts}")
    return args


def main() -> None:
    args = parse_arguments()
    options = DataOptions(
        args.data,
        args.silver,
        args.shape.feature_set,
        vectors=None if args.vectors == "none" else args.vectors,
        tagset=args.tagset,
        has_noise=args.noise > 0,
        has_constructions=args.constructions > 0,
        seed=args.seed,
    )
    data = load_data(options, args.work, min(args.threads, os.cpu_count() or 1))
    sources = sorted({part.source for part in data.parts})
    for name, _ in args.weights:
        if name not in sources:
            raise SystemExit(f"--weights must name one of {', '.join(sources)}: received {name}")
    weights = data.get_sampling_weights(
        dict(args.weights), args.noise, args.silver_words, args.constructions
    )
    epoch_words = max(1, int(weights @ data.train.lengths))
    minimum, maximum = EPOCH_RANGE
    epochs = args.epochs or min(max(GENERIC_TRAINING_WORDS // epoch_words, minimum), maximum)
    print(f"Training for {epochs} epochs of {epoch_words:,} words", file=sys.stderr)

    configure_torch(args.threads, args.seed)
    network = Network(args.shape, data.labels, data.vectors, args.dropout, args.feature_dropout)
    if args.initialize:
        load_exported_weights(network, data.labels, args.initialize)
    schedule = Schedule(epochs, args.seed, args.learning_rate, args.step_words, args.weight_decay)
    sampling = (args.weights, args.noise, args.silver_words, args.constructions)
    initial_model = args.initialize and args.initialize.read_bytes()
    fingerprint = compute_fingerprint(
        options, args.shape, args.dropout, args.feature_dropout, schedule, sampling, initial_model
    )
    checkpoint_path = args.work / f"{args.preset}-{fingerprint}.pt"
    train_network(network, data.train, weights, data.dev, schedule, checkpoint_path)
    output_path = args.out or Path(f"models/{args.preset}.onnx")
    export_model(network, data.labels, output_path)
    print(f"Wrote {output_path} and {output_path.with_suffix('.json')}", file=sys.stderr)


if __name__ == "__main__":
    main()
