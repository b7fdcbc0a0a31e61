"""Builds coordinations whose conjuncts are incomplete or of different categories."""

from dataclasses import replace

from clause_pool import ClausePool, NoCandidateError, is_plural
from clauses import Phrase, Token, attach_phrase, create_token, get_head


def create_conjunction(pool: ClausePool, head: Token) -> Phrase:
    conjunction = create_token(pool.choose(["and", "and", "but"]) + " CCONJ CC", head, "cc")
    return [*pool.create_optional_comma(head, 0.35), conjunction]


def build_gapping(pool: ClausePool) -> Phrase:
    """The clerk signed the form and the judge the order."""
    has_object = pool.decide(0.7)
    first = pool.choose(pool.transitive if has_object else pool.intransitive)
    second = pool.choose(pool.transitive if has_object else pool.intransitive)
    if has_object:
        first, remnant = replace(first, oblique=[]), second.object
    else:
        remnant = [replace(second.oblique[0], word=first.oblique[0].word), *second.oblique[1:]]
    head = get_head(second.subject)
    if head.upos != get_head(first.subject).upos or head.word == "it":
        raise NoCandidateError
    # Otherwise the remnants could equally be one noun phrase.
    if has_object and head.upos == "NOUN" and remnant[0].upos == "NOUN" and not is_plural([head]):
        raise NoCandidateError
    if not has_object and head.upos == "NOUN":
        raise NoCandidateError
    conjunct = attach_phrase(second.subject, first.verb, "conj")
    conjunct += attach_phrase(remnant, head, "orphan")
    return [*first.tokens, *create_conjunction(pool, head), *conjunct]


def build_fragment_coordination(pool: ClausePool) -> Phrase:
    """A quiet room, and the staff helped us."""
    fragment = attach_phrase(pool.choose(pool.transitive).object, None, "root")
    clause = pool.choose(pool.with_noun_subject)
    conjunct = attach_phrase(clause.tokens, get_head(fragment), "conj")
    return [*fragment, *create_conjunction(pool, clause.verb), *conjunct]


def build_right_node_raising(pool: ClausePool) -> Phrase:
    """The clerk drafted and the judge signed the order. The object depends on the second verb."""
    first, second = pool.choose(pool.transitive), pool.choose_clause(pool.transitive)
    conjunct = attach_phrase(second.tokens, first.verb, "conj")
    return [*first.subject, *first.verbs, *create_conjunction(pool, second.verb), *conjunct]
