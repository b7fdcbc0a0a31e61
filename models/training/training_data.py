"""Reads treebanks and silver data, adds augmented sentences, and weights them for sampling."""

import hashlib
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from constructions import build_examples
from corpus import Corpus, Dataset, concatenate_corpora, create_corpus
from noise import perturb_sentence
from torch import Tensor
from vocabulary import Labels, create_labels, encode_corpus

from treebanks import (
    MISSING,
    Sentence,
    find_files,
    is_complete_tagset,
    mask_foreign_xpos,
    read_file,
    read_split,
    select_xpos_tagset,
)

# Augmented sentences are generated once and sampled in each epoch. These are per input sentence.
NOISY_COPIES = {"gold": 3.0, "silver": 0.4}
CONSTRUCTIONS_PER_SENTENCE = 0.4


@dataclass(frozen=True)
class DataOptions:
    """The options that determine `TrainingData`."""

    treebanks: Path
    silver: Path | None = None
    feature_set: str = "lexical"
    vectors: str | None = None
    tagset: str = "xpos"
    has_noise: bool = False
    has_constructions: bool = False
    seed: int = 1


class Part(NamedTuple):
    """Consecutive sentences of the training set that have one sampling weight."""

    origin: str  # "gold" or "silver"
    source: str  # the name of the treebank, or of the text
    kind: str  # "clean", "noisy" or "construction"
    sentence_count: int
    word_count: int


@dataclass
class TrainingData:
    labels: Labels
    vectors: Tensor
    train: Dataset
    parts: list[Part]
    dev: Dataset | None

    def get_sampling_weights(
        self,
        source_weights: dict[str, float],
        noise: float,
        silver_words: int = 0,
        construction_count: int = 0,
    ) -> np.ndarray:
        """Returns the expected number of times that each sentence occurs in an epoch."""
        clean_parts = [part for part in self.parts if part.kind == "clean"]
        clean_words = {"gold": 0.0, "silver": 0.0}
        for part in clean_parts:
            clean_words[part.origin] += part.word_count * source_weights.get(part.source, 1)
        scales = {"gold": 1.0, "silver": min(1.0, silver_words / max(1, clean_words["silver"]))}
        pool_size = sum(part.sentence_count for part in self.parts if part.kind == "construction")
        weights = []
        for part in self.parts:
            fraction = noise / NOISY_COPIES[part.origin] if part.kind == "noisy" else 1 - noise
            weight = fraction * scales[part.origin] * source_weights.get(part.source, 1)
            if part.kind == "construction":
                weight = construction_count / max(1, pool_size)
            weights.append(weight)
        return np.repeat(weights, [part.sentence_count for part in self.parts])


def augment_sentences(
    sentences: list[Sentence], origin: str, options: DataOptions
) -> list[tuple[Part, Corpus]]:
    """Returns the sentences of one file, and the augmented sentences made from them."""
    if not sentences:
        return []
    rng = random.Random(f"{options.seed} {len(sentences)} {sentences[0].words}")
    source = sentences[0].source
    if origin == "silver":
        sentences = [replace(sentence, source="") for sentence in sentences]
    groups = {"clean": sentences}
    if options.has_noise:
        shuffled = rng.sample(sentences, len(sentences))
        indices = range(int(NOISY_COPIES[origin] * len(sentences)))
        groups["noisy"] = [perturb_sentence(shuffled[i % len(shuffled)], rng) for i in indices]
    if options.has_constructions:
        count = int(CONSTRUCTIONS_PER_SENTENCE * len(sentences))
        groups["construction"] = build_examples(sentences, count, rng)
    corpora = {kind: create_corpus(group) for kind, group in groups.items() if group}
    return [
        (Part(origin, source, kind, len(corpus.lengths), len(corpus.tokens)), corpus)
        for kind, corpus in corpora.items()
    ]


def read_silver_file(path: Path, options: DataOptions) -> list[tuple[Part, Corpus]]:
    return augment_sentences(list(read_file(path)), "silver", options)


def read_gold_splits(
    options: DataOptions,
) -> tuple[list[list[Sentence]], list[list[Sentence]], list[str]]:
    """Returns the train files, the dev files and the tagset of their XPOS column."""
    # The teacher's copy of the treebanks has XPOS tags where the originals have none.
    train = read_split(options.silver / "gold" if options.silver else options.treebanks, "train")
    dev = read_split(options.treebanks, "dev")
    tags = {tag for sentences in train for sentence in sentences for tag in sentence.xpos}
    is_unusable = tags == {MISSING} or (options.tagset == "auto" and not is_complete_tagset(tags))
    if options.tagset == "upos" or is_unusable:
        for sentences in train + dev:
            for sentence in sentences:
                sentence.xpos = sentence.upos
    tagset = select_xpos_tagset(train)
    if not tagset:
        raise SystemExit(f"Cannot train a tagger: no word under {options.treebanks} has a tag")
    for sentences in train + dev:
        mask_foreign_xpos(sentences, tagset)
    return train, dev, tagset


def prepare_data(options: DataOptions, process_count: int) -> TrainingData:
    train, dev, tagset = read_gold_splits(options)
    silver_files = find_files(options.silver / "raw", "train") if options.silver else []
    if options.silver and not silver_files:
        raise SystemExit(f"Cannot read silver data: no *train.conllu under {options.silver}/raw")
    with ProcessPoolExecutor(process_count) as pool:
        gold = pool.map(partial(augment_sentences, origin="gold", options=options), train)
        silver = pool.map(partial(read_silver_file, options=options), silver_files)
        pairs = [pair for file_pairs in [*gold, *silver] for pair in file_pairs]
    clean = concatenate_corpora([corpus for part, corpus in pairs if part.kind == "clean"])
    labels, vectors = create_labels(clean, tagset, options.feature_set, options.vectors)
    train_corpus = concatenate_corpora([corpus for _, corpus in pairs])
    dev_corpus = create_corpus([sentence for sentences in dev for sentence in sentences])
    return TrainingData(
        labels,
        vectors,
        train=encode_corpus(train_corpus, labels),
        parts=[part for part, _ in pairs],
        dev=encode_corpus(dev_corpus, labels) if dev else None,
    )


def compute_fingerprint(options: DataOptions, *settings: object) -> str:
    """Hashes the settings, the data and the trainer's code, so that no stale cache is reused."""
    digest = hashlib.sha256(repr((options, settings)).encode())
    paths = sorted(Path(__file__).parent.rglob("*.py"))
    paths += find_files(options.treebanks, "train") + find_files(options.treebanks, "dev")
    for path in paths + (find_files(options.silver, "train") if options.silver else []):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def load_data(options: DataOptions, cache_directory: Path, process_count: int) -> TrainingData:
    """Calls `prepare_data`, or reads its result from `cache_directory`."""
    path = cache_directory / f"data-{compute_fingerprint(options)}.pt"
    if path.exists():
        return torch.load(path, weights_only=False)
    data = prepare_data(options, process_count)
    cache_directory.mkdir(parents=True, exist_ok=True)
    torch.save(data, path.with_suffix(".partial"), pickle_protocol=4)
    path.with_suffix(".partial").replace(path)
    return data
