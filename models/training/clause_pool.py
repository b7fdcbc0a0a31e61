"""Indexes the clauses and words of English sentences by the properties that constructions need."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from clauses import (
    FINITE_TAGS,
    Clause,
    Phrase,
    Token,
    attach_phrase,
    create_token,
    extract_clauses,
    get_head,
)

from treebanks import Sentence

T = TypeVar("T")
# The base and past forms of verbs that take a finite complement clause.
BRIDGE_VERBS = [
    ("say", "said"),
    ("think", "thought"),
    ("believe", "believed"),
    ("claim", "claimed"),
    ("suppose", "supposed"),
    ("expect", "expected"),
    ("hope", "hoped"),
    ("suspect", "suspected"),
    ("assume", "assumed"),
    ("imagine", "imagined"),
    ("hear", "heard"),
    ("report", "reported"),
]


class NoCandidateError(Exception):
    """The data has no phrase of the kind that a construction needs."""


def is_common_noun_phrase(phrase: Phrase) -> bool:
    return bool(phrase) and get_head(phrase).upos == "NOUN"


def is_simple_prepositional_phrase(phrase: Phrase) -> bool:
    """Whether `phrase` starts with its only preposition and ends with its head noun."""
    prepositions = [token for token in phrase if token.upos == "ADP"]
    return (
        is_common_noun_phrase(phrase)
        and prepositions == phrase[:1]
        and phrase[-1] is get_head(phrase)
    )


def remove_postmodifiers(phrase: Phrase) -> Phrase:
    return phrase[: phrase.index(get_head(phrase)) + 1]


def is_plural(phrase: Phrase) -> bool:
    head = get_head(phrase)
    is_coordinated = any(t.relation == "conj" and t.head_id == head.id for t in phrase)
    return is_coordinated or head.xpos in ("NNS", "NNPS") or head.word in ("we", "they", "you")


class ClausePool:
    def __init__(self, sentences: list[Sentence], rng: random.Random) -> None:
        self.rng = rng
        clauses = [clause for sentence in sentences for clause in extract_clauses(sentence)]
        self.finite = [c for c in clauses if c.subject and c.verbs[0].xpos in FINITE_TAGS]
        self.transitive = [c for c in self.finite if is_common_noun_phrase(c.object)]
        self.with_noun_subject = [c for c in self.finite if is_common_noun_phrase(c.subject)]
        self.with_oblique = [c for c in self.finite if is_simple_prepositional_phrase(c.oblique)]
        self.intransitive = [c for c in self.with_oblique if not c.object]
        self.singular = [
            c
            for c in self.with_noun_subject
            if not is_plural(c.subject) and (c.object or c.oblique)
        ]
        self.base = [c for c in clauses if c.verb.xpos == "VB"]
        self.base_transitive = [c for c in self.base if is_common_noun_phrase(c.object)]
        self.base_with_oblique = [c for c in self.base if is_simple_prepositional_phrase(c.oblique)]
        self.perfect = [c for c in self.finite if c.verb.xpos == "VBN" and c.auxiliaries]
        counts = Counter(
            (word, tag)
            for sentence in sentences
            for word, tag in zip(sentence.words, sentence.xpos, strict=True)
            if word.isalpha() and word.islower()
        )
        self.words_by_tag: dict[str, list[str]] = {}
        for word, tag in counts:
            self.words_by_tag.setdefault(tag, []).append(word)
        # One transitive clause for each verb that is also a noun, so that rare verbs are sampled.
        self.noun_like_verbs = list(
            {
                c.verb.word: c
                for c in self.base_transitive
                if (c.verb.word, "NN") in counts or (c.verb.word + "s", "NNS") in counts
            }.values()
        )

    def choose(self, candidates: Sequence[T]) -> T:
        if not candidates:
            raise NoCandidateError
        return self.rng.choice(candidates)

    def decide(self, probability: float) -> bool:
        return self.rng.random() < probability

    def choose_word(self, upos: str, xpos: str, head: Token | None, relation: str) -> Token:
        word = self.choose(self.words_by_tag.get(xpos, []))
        return create_token(f"{word} {upos} {xpos}", head, relation)

    def choose_subject(self, verb: Token) -> Phrase:
        return attach_phrase(self.choose(self.finite).subject, verb, "nsubj")

    def choose_clause(self, candidates: Sequence[Clause]) -> Clause:
        """Returns a clause, without its oblique half of the time if it has an object."""
        clause = self.choose(candidates)
        return replace(clause, oblique=[]) if clause.object and self.decide(0.5) else clause

    def create_copula(self, head: Token, has_plural_subject: bool = False) -> Token:
        forms = (
            ["are AUX VBP", "were AUX VBD"] if has_plural_subject else ["is AUX VBZ", "was AUX VBD"]
        )
        return create_token(self.choose(forms), head, "cop")

    def create_inversion(self, verb: Token) -> Phrase:
        """Returns an auxiliary, a subject that agrees with it, and `verb`, which is a base form."""
        subject = self.choose_subject(verb)
        uses_do = is_plural(subject) or get_head(subject).word == "I"
        present = "do AUX VBP" if uses_do else "does AUX VBZ"
        modal = self.choose(["will", "can", "should", "would"]) + " AUX MD"
        auxiliary = self.choose([present, "did AUX VBD", "did AUX VBD", modal])
        return [create_token(auxiliary, verb, "aux"), *subject, verb]

    def create_bridge_question(self) -> Phrase:
        """Returns a phrase such as "did she say", whose last token is its root."""
        return self.create_inversion(create_token(f"{self.choose(BRIDGE_VERBS)[0]} VERB VB"))

    def create_wh_phrase(self, phrase: Phrase) -> Phrase:
        """Returns "which NOUN" for the head of `phrase`, or a pronoun with the same attachment."""
        noun = get_head(phrase)
        if noun.upos != "NOUN" or self.decide(0.35):
            return [replace(noun, word=self.choose(["what", "who"]), upos="PRON", xpos="WP")]
        return [create_token(self.choose(["which", "what"]) + " DET WDT", noun, "det"), noun]

    def create_optional_comma(self, head: Token, probability: float = 0.5) -> Phrase:
        return [create_token(", PUNCT ,", head, "punct")] if self.decide(probability) else []
