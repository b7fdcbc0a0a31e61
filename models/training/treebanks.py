"""Reads and writes the CoNLL-U columns that training uses, and reads unlabeled text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

MISSING = "_"
COLUMN_COUNT = 10
# A file's XPOS column is used only if this fraction of its tags is in the model's tagset.
MIN_TAGSET_OVERLAP = 0.9
MAX_TAGSET_SIZE = 100
UPOS_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
PENN_TAGS = (
    "$ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW GW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS NNS "
    "PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB ``"
).split()


@dataclass
class Sentence:
    """Heads are 1-based, and 0 is the root. `source` is the name of the file's directory."""

    source: str
    words: list[str]
    upos: list[str]
    xpos: list[str]
    heads: list[int]
    relations: list[str]


def create_unlabeled_sentence(source: str, words: list[str]) -> Sentence:
    missing = [MISSING] * len(words)
    return Sentence(source, words, missing, missing, [0] * len(words), missing)


def read_text_directory(directory: Path) -> dict[str, list[str]]:
    """Returns the lines of each *.txt file, by name."""
    paths = sorted(directory.glob("*.txt"))
    if not paths:
        raise SystemExit(f"--text must be a directory with *.txt files: received {directory}")
    return {path.stem: path.read_text(encoding="utf-8-sig").splitlines() for path in paths}


def find_files(path: Path, split: str) -> list[Path]:
    """Returns the files of `split` under `path`. A `path` that is a file is the train split."""
    if path.is_file():
        sibling = path.with_name(path.name.replace("train.conllu", f"{split}.conllu"))
        return [sibling] if split == "train" or (sibling != path and sibling.exists()) else []
    return sorted(path.rglob(f"*{split}.conllu"))


def read_split(path: Path, split: str) -> list[list[Sentence]]:
    """Returns the sentences of each file of `split`, except files whose forms are redacted."""
    treebanks = []
    for file in find_files(path, split):
        sentences = list(read_file(file))
        words = [word for sentence in sentences for word in sentence.words]
        if words.count(MISSING) * 2 < len(words):
            treebanks.append(sentences)
    if not treebanks and split == "train":
        raise SystemExit(f"Cannot read the train split: no *train.conllu with words under {path}")
    return treebanks


def read_file(path: Path) -> Iterator[Sentence]:
    """Yields the sentences of a CoNLL-U file. Exits with the line number of an invalid row."""
    rows: list[list[str]] = []
    lines = [*path.read_text(encoding="utf-8-sig").split("\n"), ""]
    for line_number, line in enumerate(lines, 1):
        row = line.split("\t")
        if not line.strip():
            if rows:
                yield create_sentence(rows, path, line_number - 1)
            rows = []
        elif line.startswith("#"):
            continue
        elif len(row) < COLUMN_COUNT:
            raise SystemExit(
                f"{path}:{line_number}: expected {COLUMN_COUNT} tab-separated columns: "
                f"received {len(row)}"
            )
        elif row[0].isdigit():
            if int(row[0]) != len(rows) + 1 or not row[6].isdigit():
                raise SystemExit(
                    f"{path}:{line_number}: expected ID {len(rows) + 1} and an integer HEAD: "
                    f"received {row[0]} and {row[6]}"
                )
            rows.append(row)


def create_sentence(rows: list[list[str]], path: Path, last_line_number: int) -> Sentence:
    heads = [int(row[6]) for row in rows]
    if max(heads) > len(rows) or 0 not in heads:
        raise SystemExit(
            f"{path}:{last_line_number}: the sentence that ends here must have a root, "
            f"and every HEAD from 0 to {len(rows)}"
        )
    relations = [row[7] for row in rows]
    if path.name.startswith("en_"):
        case_heads = {row[6] for row in rows if row[7] == "case"}
        relations = [normalize_english_subtype(row[7], row[0] in case_heads) for row in rows]
    words, upos, xpos = ([row[column] for row in rows] for column in (1, 3, 4))
    return Sentence(path.parent.name, words, upos, xpos, heads, relations)


def normalize_english_subtype(relation: str, has_case: bool) -> str:
    """Replaces the relation subtypes that EWT and GUM no longer use."""
    base, _, subtype = relation.partition(":")
    if subtype in ("tmod", "npmod"):
        return base if has_case else f"{base}:unmarked"
    return base if subtype == "foreign" else relation


def is_complete_tagset(tags: set[str]) -> bool:
    """Whether `dph grammar induce` uses XPOS for a file with these tags. If not, it uses UPOS."""
    are_valid = all(tag != MISSING and tag.split() == [tag] for tag in tags)
    return are_valid and len(tags) <= MAX_TAGSET_SIZE


def select_xpos_tagset(treebanks: list[list[Sentence]]) -> list[str]:
    """Returns the XPOS tags of the file that has the most tagged words: none if no file has any."""
    tags = ([tag for s in sentences for tag in s.xpos if tag != MISSING] for sentences in treebanks)
    largest = max(tags, key=len)
    # The English grammar names every Penn tag, including those that a small treebank lacks.
    is_penn = sum(tag in PENN_TAGS for tag in largest) > MIN_TAGSET_OVERLAP * len(largest)
    return sorted({*largest, *(PENN_TAGS if is_penn else [])})


def mask_foreign_xpos(sentences: list[Sentence], tagset: list[str]) -> None:
    """Erases XPOS tags outside `tagset`, and all of them if the file uses another tagset."""
    known = set(tagset)
    tags = [tag for sentence in sentences for tag in sentence.xpos if tag != MISSING]
    if sum(tag in known for tag in tags) < MIN_TAGSET_OVERLAP * len(tags):
        known.clear()
    for sentence in sentences:
        sentence.xpos = [tag if tag in known else MISSING for tag in sentence.xpos]


def write_file(path: Path, sentences: Iterable[Sentence]) -> None:
    """Writes CoNLL-U atomically, so that an interrupted run leaves no truncated file."""
    lines = []
    for s in sentences:
        rows = zip(s.words, s.upos, s.xpos, s.heads, s.relations, strict=True)
        for word_id, (word, upos, xpos, head, relation) in enumerate(rows, 1):
            lines.append(f"{word_id}\t{word}\t_\t{upos}\t{xpos}\t_\t{head}\t{relation}\t_\t_\n")
        lines.append("\n")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".partial").write_text("".join(lines), encoding="utf-8")
    path.with_suffix(".partial").replace(path)
