"""Builds clauses with extraposition, inversion, a fronted comparative or a clausal subject."""

from dataclasses import replace

from clause_pool import ClausePool, is_plural, remove_postmodifiers
from clauses import Phrase, Token, attach_phrase, create_token, get_head

LOCATIVE_PREPOSITIONS = "in on under behind near beside above below beyond at inside among".split()
LOCATIVE_VERBS = "stood sat lay hung came lived appeared grew rose waited remained emerged".split()
APPEARANCE_VERBS = "arrived appeared came emerged exists followed remained arose surfaced".split()
COMPARATIVES = "more more less longer harder faster better sooner further earlier".split()


def create_relative_clause(pool: ClausePool, noun: Token, relation: str = "acl:relcl") -> Phrase:
    """Returns "that VERB OBJECT" or "that SUBJECT VERB", attached to `noun`."""
    clause = pool.choose_clause(pool.transitive)
    pronoun = pool.choose(["that PRON WDT", "that PRON WDT", "which PRON WDT", "who PRON WP"])
    if pool.decide(0.5) and is_plural(clause.subject) == is_plural([noun]):
        tokens = [create_token(pronoun, clause.verb, "nsubj"), *clause.predicate]
    else:
        tokens = [create_token(pronoun, clause.verb, "obj"), *replace(clause, object=[]).tokens]
    verb = replace(clause.verb, head_id=noun.id, relation=relation)
    return [verb if token is clause.verb else token for token in tokens]


def build_extraposition(pool: ClausePool) -> Phrase:
    """A parcel came that nobody had ordered. A report emerged today about the merger."""
    word = pool.choose(APPEARANCE_VERBS)
    verb = create_token(f"{word} VERB {'VBZ' if word.endswith('s') else 'VBD'}")
    subject = attach_phrase(remove_postmodifiers(pool.choose(pool.singular).subject), verb, "nsubj")
    time = pool.choose(["yesterday NOUN NN", "today NOUN NN", "recently ADV RB", "later ADV RB"])
    adjunct = [create_token(time, verb, "advmod" if "ADV" in time else "obl:unmarked")]
    if pool.decide(0.6):
        relative = create_relative_clause(pool, subject[-1])
        return [*subject, verb, *adjunct[: pool.decide(0.4)], *relative]
    preposition, *noun_phrase = pool.choose(pool.with_oblique).oblique
    modifier = [replace(preposition, word=pool.choose(["of", "of", "about"])), *noun_phrase]
    return [*subject, verb, *adjunct, *attach_phrase(modifier, subject[-1], "nmod")]


def build_locative_inversion(pool: ClausePool) -> Phrase:
    """Behind the house stood a barn."""
    verb = create_token(f"{pool.choose(LOCATIVE_VERBS)} VERB VBD")
    preposition, *noun_phrase = pool.choose(pool.with_oblique).oblique
    location = [replace(preposition, word=pool.choose(LOCATIVE_PREPOSITIONS)), *noun_phrase]
    subject = attach_phrase(pool.choose(pool.transitive).object, verb, "nsubj")
    return [*attach_phrase(location, verb, "obl"), verb, *subject]


def build_conditional_inversion(pool: ClausePool) -> Phrase:
    """Had the clerk signed it, we would leave. Should it fail, call us."""
    is_perfect = pool.decide(0.55)
    clause = pool.choose_clause(pool.perfect if is_perfect else pool.base)
    word = "had AUX VBD" if is_perfect else "should AUX MD"
    condition = [create_token(word, clause.verb, "aux"), *pool.choose_subject(clause.verb)]
    condition += replace(clause, auxiliaries=[]).predicate
    main = pool.choose_clause(pool.perfect if is_perfect else pool.base)
    modals = ["would", "would", "could", "might"] if is_perfect else ["will", "can", "may"]
    auxiliaries = [pool.choose(modals) + " AUX MD", "have AUX VB"][: 1 + is_perfect]
    main = replace(
        main,
        subject=pool.choose_subject(main.verb),
        auxiliaries=[create_token(auxiliary, main.verb, "aux") for auxiliary in auxiliaries],
    )
    condition = attach_phrase(condition, main.verb, "advcl")
    if pool.decide(0.25):
        return [*main.tokens, *condition]
    return [*condition, *pool.create_optional_comma(clause.verb, 0.8), *main.tokens]


def build_correlative(pool: ClausePool) -> Phrase:
    """The longer he waits, the less he eats."""
    halves = []
    for _ in range(2):
        clause = replace(pool.choose(pool.intransitive), oblique=[])
        comparative = create_token(f"{pool.choose(COMPARATIVES)} ADV RBR", clause.verb, "advmod")
        halves.append([create_token("the DET DT", comparative, "det"), comparative, *clause.tokens])
    first, second = halves
    comma = pool.create_optional_comma(first[-1], 0.8)
    return [*attach_phrase(first, second[-1], "advcl"), *comma, *second]


def build_clausal_subject(pool: ClausePool) -> Phrase:
    """That the clerk signed it surprised us. Whether it works is unclear."""
    clause = pool.choose_clause(pool.finite)
    word = pool.choose(["whether", "whether", "that"])
    subject = [create_token(f"{word} SCONJ IN", clause.verb, "mark"), *clause.tokens]
    if pool.decide(0.5):
        predicate = pool.choose_clause(pool.singular).predicate
    else:
        complement = [pool.choose_word("ADJ", "JJ", None, "root")]
        if pool.decide(0.4):
            complement = attach_phrase(pool.choose(pool.singular).subject, None, "root")
        if pool.decide(0.5):
            predicate = [pool.create_copula(get_head(complement)), *complement]
        else:
            verb = create_token(pool.choose(["remains", "seems", "becomes"]) + " VERB VBZ")
            predicate = [verb, *attach_phrase(complement, verb, "xcomp")]
    return [*attach_phrase(subject, get_head(predicate), "csubj"), *predicate]
