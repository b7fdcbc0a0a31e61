"""Runs a spaCy model on gold words, and stores its arcs both unchanged and converted to UD."""

import argparse
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any

import spacy
from prediction_cache import parse_with_cache
from predictions import add_data_options, read_sentences, write_predictions
from spacy.language import Language
from spacy.tokens import Doc
from spacy_to_ud import convert_to_ud

BATCH_SIZE = 32


@cache
def load_model(name: str) -> Language:
    return spacy.load(name)


def parse_batch(nlp: Language, batch: list[list[str]]) -> list[dict[str, Any]]:
    """Returns two analyses of each sentence: spaCy may split it in `free`, and not in `whole`."""
    results = []
    for doc in nlp.pipe(Doc(nlp.vocab, words=words) for words in batch):
        whole = doc
        if len(list(doc.sents)) > 1:
            starts: list[bool | int | None] = [token.i == 0 for token in doc]
            whole = nlp(Doc(nlp.vocab, words=[token.text for token in doc], sent_starts=starts))
        results.append({"free": convert_to_rows(doc), "whole": convert_to_rows(whole)})
    return results


def convert_to_rows(doc: Doc) -> list[tuple[int, str, str, str, str, str]]:
    return [
        (0 if t.head == t else t.head.i + 1, t.dep_, t.tag_, t.pos_, t.lemma_, t.ent_type_)
        for t in doc
    ]


def create_precision_context(bf16: bool) -> AbstractContextManager[Any]:
    if not bf16:
        return nullcontext()
    import torch

    return torch.autocast("cpu", dtype=torch.bfloat16)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="such as en_core_web_sm")
    add_data_options(parser)
    parser.add_argument("--cache", type=Path, default=Path("data/cache/spacy"))
    parser.add_argument("--bf16", action="store_true", help="run a transformer in bfloat16")
    args = parser.parse_args()

    version = spacy.util.get_package_version(args.model)
    if version is None:
        raise SystemExit(f"The spaCy model {args.model} is not installed: see environment.yml")
    sentences = read_sentences(args.data, args.splits)
    cache_path = args.cache / f"{args.model}-{version}{'-bf16' if args.bf16 else ''}.jsonl"
    with create_precision_context(args.bf16):
        results = parse_with_cache(
            sentences,
            cache_path,
            BATCH_SIZE,
            lambda batch: parse_batch(load_model(args.model), batch),
        )

    size = args.model.rpartition("_")[2]
    versions = {"spacy": spacy.about.__version__, args.model: version}
    free = {key: [(row[0], row[1]) for row in results[key]["free"]] for key in sentences}
    write_predictions(args.out / f"spacy_{size}.tsv.gz", f"spaCy {size}", versions, free)
    converted = {
        key: convert_to_ud(words, results[key]["whole"]) for key, words in sentences.items()
    }
    write_predictions(
        args.out / f"spacy_{size}_ud.tsv.gz", f"spaCy {size}, UD", versions, converted
    )


if __name__ == "__main__":
    main()
