"""Trains a teacher on the treebanks, and labels raw text with it for `train.py --silver`.

Run it again to resume.
"""

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from corpus import Corpus, Dataset, create_corpus
from network import score_relations
from optimization import Schedule, configure_torch, train_network
from teacher import FrozenEncoder, Teacher
from torch import Tensor
from training_data import DataOptions, compute_fingerprint, read_gold_splits
from vocabulary import Labels, create_labels, encode_corpus

from treebanks import (
    MISSING,
    Sentence,
    create_unlabeled_sentence,
    read_split,
    read_text_directory,
    write_file,
)

LABELING_BATCH_WORDS = 1200
SHARD_SENTENCES = 5000
# Raw text is labeled by the conventions of these treebanks in turn, if the data has them.
CONVENTIONS = ["UD_English-EWT", "UD_English-GUM"]
# A raw sentence that shares an n-gram of this size with a dev or test sentence is excluded.
OVERLAP_NGRAM_SIZE = 8


def get_ngrams(words: list[str]) -> set[str]:
    """Returns each n-gram, or the whole of a shorter sentence, without case and punctuation."""
    normalized = re.sub(r"[^\w ]", "", " ".join(words).lower()).split()
    starts = range(max(1, len(normalized) - OVERLAP_NGRAM_SIZE + 1))
    return {"".join(normalized[start : start + OVERLAP_NGRAM_SIZE]) for start in starts}


def read_texts(text_directory: Path | None, seed: int) -> dict[str, list[str]]:
    """Returns the lines of each text, by name."""
    if text_directory is None:
        from raw_text import read_packaged_texts

        return read_packaged_texts(seed)
    return read_text_directory(text_directory)


def load_context(encoder: FrozenEncoder, corpus: Corpus, cache_path: Path) -> Tensor:
    """Calls `encoder.encode_corpus`, or reads its result from `cache_path`."""
    if not cache_path.exists():
        print(f"Encoding {len(corpus.lengths)} sentences", file=sys.stderr)
        torch.save(encoder.encode_corpus(corpus), cache_path.with_suffix(".partial"))
        cache_path.with_suffix(".partial").replace(cache_path)
    return torch.load(cache_path)


def create_dataset(corpus: Corpus, labels: Labels, context: Tensor) -> Dataset:
    return replace(encode_corpus(corpus, labels), context=context)


@torch.no_grad()
def label_sentences(
    teacher: Teacher, labels: Labels, sentences: list[Sentence], context: Tensor
) -> list[Sentence]:
    """Returns copies of `sentences` with each word's argmax tags, head and relation."""
    dataset = create_dataset(create_corpus(sentences), labels, context)
    predictions = torch.zeros(len(dataset.tokens), 4, dtype=torch.int64)
    teacher.eval()
    for index in dataset.split_into_batches(LABELING_BATCH_WORDS):
        scores = teacher(dataset.get_batch(index))
        relations = score_relations(scores, scores.arcs.argmax(-1))
        logits = (scores.upos, scores.xpos, scores.arcs, relations)
        predictions[index.get_rows()] = torch.stack([x.argmax(-1) for x in logits], -1)
    labeled = []
    for sentence, rows in zip(sentences, predictions.split(dataset.lengths.tolist()), strict=True):
        upos, xpos, heads, relation_ids = rows.T.tolist()
        labeled.append(
            replace(
                sentence,
                upos=[labels.upos[tag] for tag in upos],
                xpos=[labels.xpos[tag] for tag in xpos],
                heads=[0 if head == i else head + 1 for i, head in enumerate(heads)],
                relations=[labels.relations[relation] for relation in relation_ids],
            )
        )
    return labeled


def write_gold(
    teacher: Teacher, labels: Labels, train: list[Sentence], context: Tensor, directory: Path
) -> None:
    """Writes a copy of each treebank, with predicted XPOS tags where it has none."""
    inputs = [replace(sentence, source=CONVENTIONS[0]) for sentence in train]
    predictions = label_sentences(teacher, labels, inputs, context)
    for sentence, predicted in zip(train, predictions, strict=True):
        pairs = zip(sentence.xpos, predicted.xpos, strict=True)
        sentence.xpos = [new if old == MISSING else old for old, new in pairs]
    for source in labels.sources[1:]:
        write_file(directory / source / "train.conllu", [s for s in train if s.source == source])


def create_unlabeled_sentences(lines: list[str], held_out_ngrams: set[str]) -> list[Sentence]:
    sentences: list[Sentence] = []
    for words in map(str.split, lines):
        if words and held_out_ngrams.isdisjoint(get_ngrams(words)):
            source = CONVENTIONS[len(sentences) % len(CONVENTIONS)]
            sentences.append(create_unlabeled_sentence(source, words))
    return sentences


def train_teacher(encoder: FrozenEncoder, args: argparse.Namespace) -> tuple[Teacher, Labels]:
    """Trains the teacher or reads its checkpoint, and writes its copy of the treebanks."""
    options = DataOptions(args.data)
    train_files, dev_files, tagset = read_gold_splits(options)
    train, dev = ([s for file in files for s in file] for files in (train_files, dev_files))
    labels, vectors = create_labels(create_corpus(train), tagset, "lexical", None)
    fingerprint = compute_fingerprint(options)
    datasets = {}
    for split, corpus in (("train", create_corpus(train)), ("dev", create_corpus(dev))):
        if len(corpus.tokens):
            context = load_context(encoder, corpus, args.out / f"{split}-{fingerprint}.pt")
            datasets[split] = create_dataset(corpus, labels, context)
    teacher = Teacher(labels, vectors)
    schedule = Schedule(args.epochs, args.seed, learning_rate=3e-3, step_words=2400)
    checkpoint_path = args.out / f"teacher-{compute_fingerprint(options, schedule)}.pt"
    weights = np.ones(len(train))
    train_network(
        teacher, datasets["train"], weights, datasets.get("dev"), schedule, checkpoint_path
    )
    assert datasets["train"].context is not None
    write_gold(teacher, labels, train, datasets["train"].context, args.out / "gold")
    return teacher, labels


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--data", type=Path, default=Path("data/ud"), help="treebank directory")
    add("--text", type=Path, help="directory of *.txt files: a sentence a line, spaces between "
        "words. Without it, the texts of raw_text.py are labeled")  # fmt: skip
    add("--out", type=Path, default=Path("data/cache/silver"), help="output directory")
    add("--epochs", type=int, default=5, help="number of passes over the treebanks")
    add("--seed", type=int, default=1, help="random seed")
    add("--threads", type=int, default=1, help="number of CPU threads")
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    texts = read_texts(args.text, args.seed)
    configure_torch(args.threads, args.seed)
    args.out.mkdir(parents=True, exist_ok=True)
    encoder = FrozenEncoder()
    teacher, labels = train_teacher(encoder, args)
    held_out = read_split(args.data, "dev") + read_split(args.data, "test")
    ngrams = {ngram for file in held_out for s in file for ngram in get_ngrams(s.words)}
    for name, lines in texts.items():
        for start in range(0, len(lines), SHARD_SENTENCES):
            path = args.out / "raw" / name / f"{start:07}-train.conllu"
            sentences = create_unlabeled_sentences(lines[start : start + SHARD_SENTENCES], ngrams)
            if sentences and not path.exists():
                context = encoder.encode_corpus(create_corpus(sentences))
                labeled = label_sentences(teacher, labels, sentences, context)
                write_file(path, [sentence for sentence in labeled if sentence.heads.count(0) == 1])
                print(f"Wrote {path}", file=sys.stderr)


if __name__ == "__main__":
    main()
