"""Orders raw text for teach.py, so that the sentences that a model is unsure of come first.

The teacher is slow, and a student learns little from a sentence that it already parses correctly.
"""

import argparse
import sys
from pathlib import Path

import numpy as np
import torch
from corpus import create_corpus
from network import Network
from optimization import EVALUATION_BATCH_WORDS, configure_torch
from train import PRESETS
from vocabulary import Labels, compute_features, encode_corpus
from warm_start import load_exported_weights, read_labels

from treebanks import create_unlabeled_sentence, find_files, read_file, read_text_directory

CHUNK_SENTENCES = 100_000
# A higher expected error rate marks text that is not prose, such as code or a table.
MAX_ERROR_RATE = 0.2


@torch.no_grad()
def estimate_error_rates(network: Network, labels: Labels, lines: list[str]) -> np.ndarray:
    """Returns for each line the mean probability that the argmax head of a word is wrong."""
    corpus = create_corpus([create_unlabeled_sentence("", line.split()) for line in lines])
    dataset = encode_corpus(corpus, labels)
    errors = torch.zeros(len(corpus.tokens))
    for index in dataset.split_into_batches(EVALUATION_BATCH_WORDS):
        errors[index.get_rows()] = 1 - network(dataset.get_batch(index)).arcs.softmax(-1).amax(-1)
    offsets = np.cumsum(corpus.lengths) - corpus.lengths
    return np.add.reduceat(errors.numpy(), offsets) / corpus.lengths


def sample_order(error_rates: np.ndarray, seed: int) -> np.ndarray:
    """Returns a permutation whose every prefix is a sample weighted by the squared error rate."""
    weights = np.minimum(error_rates, MAX_ERROR_RATE) ** 2
    return np.argsort(-weights / np.random.default_rng(seed).exponential(size=len(weights)))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--text", type=Path, required=True, help="directory of *.txt files, as for teach.py")
    add("--out", type=Path, required=True, help="text file to write")
    add("--silver", type=Path, default=Path("data/cache/silver"),
        help="output directory of teach.py, whose sentences are omitted")  # fmt: skip
    add("--model", type=Path, default=Path("models/default.onnx"),
        help="ONNX model with the shape of the default preset")  # fmt: skip
    add("--seed", type=int, default=1, help="random seed")
    add("--threads", type=int, default=1, help="number of CPU threads")
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    configure_torch(args.threads, args.seed)
    shape = PRESETS["default"].shape
    labels = read_labels(args.model, compute_features([""], shape.feature_set).bucket_count)
    network = Network(shape, labels, torch.zeros(len(labels.vocabulary), 1), dropout=0).eval()
    load_exported_weights(network, labels, args.model)
    silver_files = find_files(args.silver / "raw", "train")
    labeled = {" ".join(sentence.words) for path in silver_files for sentence in read_file(path)}
    lines = [line for text in read_text_directory(args.text).values() for line in text]
    lines = [line for line in lines if line.split() and " ".join(line.split()) not in labeled]
    error_rates = np.zeros(len(lines))
    for start in range(0, len(lines), CHUNK_SENTENCES):
        chunk = slice(start, start + CHUNK_SENTENCES)
        print(f"Scoring sentence {start + 1} of {len(lines)}", file=sys.stderr)
        error_rates[chunk] = estimate_error_rates(network, labels, lines[chunk])
    args.out.parent.mkdir(parents=True, exist_ok=True)
    ordered = (f"{lines[index]}\n" for index in sample_order(error_rates, args.seed))
    args.out.write_text("".join(ordered), encoding="utf-8")


if __name__ == "__main__":
    main()
