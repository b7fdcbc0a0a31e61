"""Runs a parser of Stanford CoreNLP on gold words, and stores its Universal Dependencies.

It needs Java and Maven. CoreNLP is under the GPL: it is run as a program, and is not shipped.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from prediction_cache import parse_with_cache
from predictions import (
    add_data_options,
    compute_sentence_key,
    read_sentences,
    read_word_lists,
    write_predictions,
)

VERSION = "4.5.10"
ARTIFACTS = [
    f"edu.stanford.nlp:stanford-corenlp:{VERSION}",
    f"edu.stanford.nlp:stanford-corenlp:{VERSION}:jar:models",
]
# Each batch starts a Java process, which loads the models again.
BATCH_SIZE = 500
# For each parser: its name in tables, its model, and its annotators. The PCFG assigns its own tags.
PARSERS = {
    "nn": ("CoreNLP neural", "english_UD", "tokenize,pos,depparse"),
    "pcfg": ("CoreNLP PCFG", "englishPCFG", "tokenize,parse"),
}


def download_jars(directory: Path) -> None:
    """Fetches CoreNLP and its English models (480 MB), unless `directory` has them."""
    if len(list(directory.glob(f"*{VERSION}*.jar"))) == len(ARTIFACTS):
        return
    for artifact in ARTIFACTS:
        options = [f"-Dartifact={artifact}", f"-DoutputDirectory={directory.resolve()}"]
        subprocess.run(["mvn", "-q", "dependency:copy", *options], check=True)


def parse_batch(jar_directory: Path, annotators: str, batch: list[list[str]]) -> list[Any]:
    """Returns each sentence's `arcs` and, from the PCFG, its Penn `tree`."""
    with tempfile.TemporaryDirectory() as directory:
        input_path = Path(directory, "input.txt")
        lines = [" ".join("_".join(word.split()) for word in words) for words in batch]
        input_path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        command = [
            *("java", "-Xmx6g", "-XX:+UseSerialGC", "-cp", f"{jar_directory}/*"),
            *("edu.stanford.nlp.pipeline.StanfordCoreNLP", "-annotators", annotators),
            *("-tokenize.whitespace", "true", "-ssplit.eolonly", "true", "-outputFormat", "json"),
            *("-file", str(input_path), "-outputDirectory", directory),
        ]
        process = subprocess.run(command, capture_output=True, text=True)
        if process.returncode:
            raise SystemExit(f"CoreNLP failed:\n{process.stderr}")
        output = json.loads(Path(directory, "input.txt.json").read_text(encoding="utf-8"))
    results = []
    for words, sentence in zip(batch, output["sentences"], strict=True):
        if len(sentence["tokens"]) != len(words):
            raise SystemExit(f"CoreNLP changed the word count of: {' '.join(words)}")
        # A word that CoreNLP leaves unattached is stored as a root with the relation `dep`.
        arcs = [(0, "dep")] * len(words)
        for arc in sentence["basicDependencies"]:
            arcs[arc["dependent"] - 1] = (arc["governor"], arc["dep"].replace("ROOT", "root"))
        results.append({"arcs": arcs, "tree": " ".join(sentence.get("parse", "").split())})
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parser", choices=PARSERS, help="the neural dependency parser, or the PCFG")
    add_data_options(parser)
    parser.add_argument("--cache", type=Path, default=Path("data/cache/corenlp"))
    parser.add_argument("--trees", type=Path, help="also write the PCFG's trees, one per sentence")
    args = parser.parse_args()
    if args.trees and args.parser != "pcfg":
        parser.error("--trees needs the pcfg parser")

    name, model, annotators = PARSERS[args.parser]
    sentences = read_sentences(args.data, args.splits)
    download_jars(args.cache)
    results = parse_with_cache(
        sentences,
        args.cache / f"{args.parser}-{VERSION}.jsonl",
        BATCH_SIZE,
        lambda batch: parse_batch(args.cache, annotators, batch),
    )
    arcs = {key: results[key]["arcs"] for key in sentences}
    versions = {"corenlp": VERSION, "model": model}
    write_predictions(args.out / f"corenlp_{args.parser}.tsv.gz", name, versions, arcs)
    if args.trees:
        keys = map(compute_sentence_key, read_word_lists(args.data, args.splits))
        args.trees.write_text("".join(f"{results[key]['tree']}\n" for key in keys), "utf-8")


if __name__ == "__main__":
    main()
