"""Reads the sentences to parse, and writes predictions for src/evaluation/baselines.ts."""

import argparse
import gzip
import hashlib
import json
import shlex
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

FORMAT_VERSION = 1

# A word's head, counted from 1 with 0 for the root, and its relation.
Arc = tuple[int, str]


def compute_sentence_key(words: Sequence[str]) -> str:
    return hashlib.sha256("\t".join(words).encode()).hexdigest()[:12]


def add_data_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        nargs="+",
        default=[Path("data/ud"), Path("data/sample.conllu")],
        help="directories of treebanks, or CoNLL-U files",
    )
    parser.add_argument("--splits", nargs="+", default=["dev", "test"])
    parser.add_argument(
        "--out", type=Path, default=Path("data/baselines"), help="the output directory"
    )


def find_files(source: Path, splits: Sequence[str]) -> list[Path]:
    if source.is_file():
        return [source]
    files = [path for split in splits for path in sorted(source.rglob(f"*{split}.conllu"))]
    if not files:
        raise SystemExit(f"Found no {' or '.join(splits)} file at {source}: run `dph download`")
    return files


def read_word_lists(sources: Sequence[Path], splits: Sequence[str]) -> list[list[str]]:
    """Returns each sentence's words, in file order."""
    sentences: list[list[str]] = []
    for path in [path for source in sources for path in find_files(source, splits)]:
        file_sentences = []
        for block in path.read_text(encoding="utf-8-sig").split("\n\n"):
            rows = [line.split("\t") for line in block.split("\n")]
            file_sentences.append([row[1] for row in rows if row[0].isdigit()])
        if sum(words.count("_") for words in file_sentences) * 2 > sum(map(len, file_sentences)):
            print(f"Skipped {path}: its word forms are blanked to `_`", file=sys.stderr)
        else:
            sentences += filter(None, file_sentences)
    if not sentences:
        raise SystemExit("Found no sentence to parse")
    return sentences


def read_sentences(sources: Sequence[Path], splits: Sequence[str]) -> dict[str, list[str]]:
    """Returns each distinct sentence's words by its key, shortest first to minimize padding."""
    word_lists = sorted(read_word_lists(sources, splits), key=len)
    return {compute_sentence_key(words): words for words in word_lists}


def write_predictions(
    path: Path, name: str, versions: Mapping[str, str], arcs: Mapping[str, Sequence[Arc]]
) -> None:
    """Writes a JSON header line, then one line per sentence: key, heads and relations."""
    command = shlex.join(["python", *sys.argv])
    lines = [
        json.dumps(
            {"format": FORMAT_VERSION, "name": name, "versions": versions, "command": command}
        )
    ]
    for key in sorted(arcs):
        heads, relations = zip(*arcs[key], strict=True)
        lines.append(f"{key}\t{' '.join(map(str, heads))}\t{' '.join(relations)}")
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_suffix(".partial")
    # mtime=0 makes the output reproducible.
    temporary_path.write_bytes(gzip.compress(("\n".join(lines) + "\n").encode(), mtime=0))
    temporary_path.replace(path)
    print(f"Wrote {len(arcs)} sentences to {path}", file=sys.stderr)
