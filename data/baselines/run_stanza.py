"""Runs Stanza's parser on gold words, and stores its arcs.

By default it downloads and runs Stanza's published English models.
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path

import stanza
from predictions import Arc, add_data_options, read_sentences, write_predictions

BATCH_SIZE = 500


def load_published_pipeline() -> stanza.Pipeline:
    try:
        return stanza.Pipeline(
            "en", processors="tokenize,pos,lemma,depparse", tokenize_pretokenized=True
        )
    except OSError as error:
        raise SystemExit(
            f"Cannot download Stanza's English models: {error}\nTo use local files, see --option."
        ) from error


def load_local_pipeline(options: dict[str, str]) -> stanza.Pipeline:
    # Stanza requires resources.json even when every path is given.
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "resources.json").write_text("{}")
        return stanza.Pipeline(
            "en",
            dir=directory,
            processors="tokenize,pos,lemma,depparse",
            tokenize_pretokenized=True,
            lemma_use_identity="lemma_model_path" not in options,
            download_method=None,
            allow_unknown_language=True,
            **options,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_options(parser)
    parser.add_argument(
        "--option",
        nargs=2,
        action="append",
        metavar=("KEY", "PATH"),
        help="a local model file, such as `pos_model_path pos.pt` (repeatable)",
    )
    parser.add_argument("--name", help="the column's name; needed with --option")
    args = parser.parse_args()
    # Only the published models get the default name "Stanza".
    if args.option and not args.name:
        parser.error("--option needs --name, to say which models these are")
    name = args.name or "Stanza"

    sentences = read_sentences(args.data, args.splits)
    nlp = load_local_pipeline(dict(args.option)) if args.option else load_published_pipeline()
    arcs: dict[str, list[Arc]] = {}
    all_keys = list(sentences)
    for start in range(0, len(all_keys), BATCH_SIZE):
        keys = all_keys[start : start + BATCH_SIZE]
        print(f"{len(arcs)} of {len(sentences)} sentences", file=sys.stderr)
        parsed = nlp([sentences[key] for key in keys]).sentences
        for key, sentence in zip(keys, parsed, strict=True):
            arcs[key] = [(word.head, word.deprel) for word in sentence.words]
    model = Path(nlp.processors["depparse"].config["model_path"]).stem
    output_path = args.out / (re.sub(r"\W+", "_", name.lower()) + ".tsv.gz")
    write_predictions(output_path, name, {"stanza": stanza.__version__, "depparse": model}, arcs)


if __name__ == "__main__":
    main()
