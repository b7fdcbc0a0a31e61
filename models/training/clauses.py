"""Extracts short clauses from labeled English sentences, and assembles phrases into new ones."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from treebanks import Sentence

MAX_PHRASE_WORDS = 6
FINITE_TAGS = ("VBD", "VBP", "VBZ", "MD")
# A verb with one of these dependents would be incomplete as a `Clause`.
EXCLUDED_RELATIONS = {"aux:pass", "ccomp", "xcomp", "expl", "iobj", "compound:prt"}
NO_HEAD = -1
token_ids = itertools.count()


@dataclass(frozen=True)
class Token:
    word: str
    upos: str
    xpos: str
    relation: str
    id: int
    head_id: int


Phrase = list[Token]


@dataclass
class Clause:
    """An active verb and its short dependents in canonical order. An absent one is empty."""

    verb: Token
    subject: Phrase
    auxiliaries: Phrase
    object: Phrase
    oblique: Phrase

    @property
    def verbs(self) -> Phrase:
        return [*self.auxiliaries, self.verb]

    @property
    def predicate(self) -> Phrase:
        return [*self.verbs, *self.object, *self.oblique]

    @property
    def tokens(self) -> Phrase:
        return [*self.subject, *self.predicate]


def get_head(phrase: Phrase) -> Token:
    """Returns the first token whose head is outside `phrase`."""
    ids = {token.id for token in phrase}
    return next(token for token in phrase if token.head_id not in ids)


def attach_phrase(phrase: Phrase, head: Token | None, relation: str) -> Phrase:
    """Returns a copy of `phrase` that depends on `head`, or is the root if `head` is None."""
    old = get_head(phrase)
    new = replace(old, head_id=head.id if head else NO_HEAD, relation=relation)
    return [new if token is old else token for token in phrase]


def create_token(tagged_word: str, head: Token | None = None, relation: str = "root") -> Token:
    """`tagged_word` is "FORM UPOS XPOS"."""
    word, upos, xpos = tagged_word.rsplit(" ", 2)
    return Token(word, upos, xpos, relation, next(token_ids), head.id if head else NO_HEAD)


def extract_clauses(sentence: Sentence) -> Iterator[Clause]:
    children = defaultdict(list)
    for i, head in enumerate(sentence.heads):
        children[head - 1].append(i)
    ids = [next(token_ids) for _ in sentence.words]

    def get_token(i: int) -> Token:
        word, upos = sentence.words[i], sentence.upos[i]
        keeps_case = upos == "PROPN" or word == "I" or (len(word) > 1 and word.isupper())
        tags = upos, sentence.xpos[i], sentence.relations[i]
        return Token(
            word if keeps_case else word.lower(), *tags, ids[i], ids[sentence.heads[i] - 1]
        )

    def get_phrase(verb: int, relation: str, is_before: bool) -> Phrase:
        indices = [
            i
            for i in children[verb]
            if sentence.relations[i] == relation and (i < verb) == is_before
        ][:1]
        for i in indices:
            indices += children[i] if len(indices) <= MAX_PHRASE_WORDS else []
        if len(indices) > MAX_PHRASE_WORDS or any(
            sentence.upos[i] == "PUNCT" or sentence.xpos[i].startswith("W") for i in indices
        ):
            return []
        return [get_token(i) for i in sorted(indices)]

    for verb, upos in enumerate(sentence.upos):
        relations = [sentence.relations[i] for i in children[verb]]
        if upos != "VERB" or EXCLUDED_RELATIONS.intersection(relations):
            continue
        auxiliaries = [get_token(i) for i in children[verb] if sentence.relations[i] == "aux"]
        root = replace(get_token(verb), head_id=NO_HEAD, relation="root")
        subject, direct_object = get_phrase(verb, "nsubj", True), get_phrase(verb, "obj", False)
        is_complete = bool(direct_object) == ("obj" in relations)
        if is_complete and all(token.word.isalpha() for token in [*auxiliaries, root]):
            yield Clause(root, subject, auxiliaries, direct_object, get_phrase(verb, "obl", False))


def convert_to_sentence(phrase: Phrase) -> Sentence:
    positions = {token.id: i + 1 for i, token in enumerate(phrase)}
    first_word, *other_words = (token.word for token in phrase)
    return Sentence(
        "",
        [first_word[0].upper() + first_word[1:], *other_words],
        [token.upos for token in phrase],
        [token.xpos for token in phrase],
        [positions.get(token.head_id, 0) for token in phrase],
        [token.relation for token in phrase],
    )
