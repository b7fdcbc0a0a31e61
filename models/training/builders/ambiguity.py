"""Builds clauses whose words can each be a noun or a verb, and agreement errors."""

from dataclasses import replace

from clause_pool import ClausePool, NoCandidateError, is_plural, remove_postmodifiers
from clauses import Phrase, attach_phrase, create_token


def build_imperative(pool: ClausePool) -> Phrase:
    """Store files in the cellar."""
    clause = pool.choose(pool.noun_like_verbs if pool.decide(0.6) else pool.base_transitive)
    direct_object = clause.object
    if pool.decide(0.5):
        direct_object = [pool.choose_word("NOUN", "NNS", clause.verb, "obj")]
    oblique = clause.oblique
    if not oblique and pool.decide(0.7):
        oblique = attach_phrase(pool.choose(pool.with_oblique).oblique, clause.verb, "obl")
    return [clause.verb, *direct_object, *oblique]


def build_headline(pool: ClausePool) -> Phrase:
    """Council to sell old library. The infinitive could also modify the noun."""
    clause = pool.choose_clause(pool.base_transitive)
    subject = remove_postmodifiers(pool.choose(pool.with_noun_subject).subject)
    marker = create_token("to PART TO", clause.verb, "mark")
    tokens = [*attach_phrase(subject, clause.verb, "nsubj"), marker]
    tokens += replace(clause, auxiliaries=[]).predicate
    if any(token.upos == "PRON" for token in tokens):
        raise NoCandidateError
    return [token for token in tokens if token.relation != "det"]


def build_compound_subject(pool: ClausePool) -> Phrase:
    """The disk cache stores pages. The disk caches store pages. The disk stores hold pages."""
    clause = pool.choose(pool.noun_like_verbs)
    stem = clause.verb.word
    if stem.endswith(("s", "x", "z", "h", "y", "o")):
        raise NoCandidateError
    if pool.decide(0.55):
        verb = replace(clause.verb, word=stem + "s", xpos="VBZ")
        noun = pool.choose_word("NOUN", "NN", verb, "nsubj")
    elif pool.decide(0.5):
        verb = replace(clause.verb, xpos="VBP")
        noun = pool.choose_word("NOUN", "NNS", verb, "nsubj")
    else:
        clause = pool.choose(pool.base_transitive)
        verb = replace(clause.verb, xpos="VBP")
        noun = create_token(f"{stem}s NOUN NNS", verb, "nsubj")
    determiner = pool.choose(["the DET DT"] * 3 + ["each DET DT" if noun.xpos == "NN" else ""])
    subject = [create_token(determiner, noun, "det")] if determiner else []
    subject += [
        pool.choose_word("NOUN", "NN", noun, "compound") for _ in range(pool.choose([0, 1, 1]))
    ]
    direct_object = clause.object
    if pool.decide(0.5):
        direct_object = [pool.choose_word("NOUN", "NNS", verb, "obj")]
    return [*subject, noun, verb, *direct_object, *clause.oblique]


def build_agreement_error(pool: ClausePool) -> Phrase:
    """The clerks signs it. Tags follow the forms, so that the grammar can detect the error."""
    clause, other = pool.choose_clause(pool.with_noun_subject), pool.choose(pool.with_noun_subject)
    is_mismatch = is_plural(other.subject) != is_plural(clause.subject)
    if clause.verbs[0].xpos not in ("VBZ", "VBP") or not is_mismatch:
        raise NoCandidateError
    return [*attach_phrase(other.subject, clause.verb, "nsubj"), *clause.predicate]
