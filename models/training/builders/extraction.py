"""Builds clauses with a gap: questions, relative clauses, clefts and tough adjectives."""

from dataclasses import replace

from clause_pool import BRIDGE_VERBS, ClausePool, NoCandidateError, is_plural, remove_postmodifiers
from clauses import Phrase, attach_phrase, create_token, get_head

TOUGH_ADJECTIVES = "easy hard difficult tough impossible fun simple pleasant".split()
QUESTION_VERBS = "knew wondered asked forgot remembered discovered explained learned".split()


def build_question(pool: ClausePool) -> Phrase:
    """Did the clerk sign it? Which form did the clerk sign?"""
    clause = pool.choose_clause(pool.base)
    inversion = pool.create_inversion(clause.verb)
    if not clause.object or pool.decide(0.35):
        return [*inversion, *clause.object, *clause.oblique]
    return [*pool.create_wh_phrase(clause.object), *inversion, *clause.oblique]


def build_oblique_question(pool: ClausePool) -> Phrase:
    """Which shelf did he leave it on? On which shelf did he leave it?"""
    clause = pool.choose(pool.base_with_oblique)
    preposition, wh_phrase = clause.oblique[0], pool.create_wh_phrase(clause.oblique)
    body = [*pool.create_inversion(clause.verb), *clause.object]
    if pool.decide(0.6):
        return [*wh_phrase, *body, preposition]
    return [preposition, *use_objective_case(wh_phrase), *body]


def use_objective_case(phrase: Phrase) -> Phrase:
    return [replace(token, word="whom") if token.word == "who" else token for token in phrase]


def build_long_extraction(pool: ClausePool) -> Phrase:
    """Which form did he say the clerk signed? The gap is a subject, object, oblique or adverb."""
    bridge = pool.create_bridge_question()
    gap = pool.choose(["object", "object", "subject", "subject", "oblique", "oblique", "adverb"])
    clause = pool.choose(pool.with_oblique) if gap == "oblique" else pool.choose(pool.transitive)
    if gap == "object":
        filler, clause = pool.create_wh_phrase(clause.object), replace(clause, object=[])
    elif gap == "subject":
        clause = pool.choose_clause(pool.singular)
        filler, clause = pool.create_wh_phrase(clause.subject), replace(clause, subject=[])
    elif gap == "adverb":
        filler = [create_token(pool.choose(["where", "how"]) + " ADV WRB", clause.verb, "advmod")]
        clause = replace(clause, oblique=[])
    else:
        filler, preposition = pool.create_wh_phrase(clause.oblique), clause.oblique[:1]
        if pool.decide(0.6):
            filler, preposition = [*preposition, *use_objective_case(filler)], []
        clause = replace(clause, oblique=preposition)
    has_marker = gap != "subject" and pool.decide(0.2)
    marker = [create_token("that SCONJ IN", clause.verb, "mark")] if has_marker else []
    clause = replace(clause, verb=replace(clause.verb, head_id=bridge[-1].id, relation="ccomp"))
    return [*filler, *bridge, *marker, *clause.tokens]


def build_embedded_question(pool: ClausePool) -> Phrase:
    """She wondered which form the clerk had signed."""
    verb = create_token(f"{pool.choose(QUESTION_VERBS)} VERB VBD")
    clause = pool.choose_clause(pool.transitive)
    filler = pool.create_wh_phrase(clause.object)
    if filler[0].word == "what" and len(filler) == 1:
        raise NoCandidateError  # It would be ambiguous with a free relative.
    embedded = attach_phrase([*filler, *replace(clause, object=[]).tokens], verb, "ccomp")
    return [*pool.choose_subject(verb), verb, *embedded]


def build_relative_subject(pool: ClausePool) -> Phrase:
    """The form [the clerk signed | whose cover he tore | on which he wrote] is missing."""
    main, inner = pool.choose_clause(pool.with_noun_subject), pool.choose(pool.transitive)
    subject, body = remove_postmodifiers(main.subject), [*inner.subject, *inner.verbs]
    kind = pool.choose(["bare", "bare", "bare", "free", "whose", "whose", "pied-piping", "long"])
    if kind == "free" and not is_plural(subject):
        subject = [create_token("what PRON WP", main.verb, "nsubj")]
    elif kind == "whose":
        is_object = pool.decide(0.6)
        noun = get_head(inner.object if is_object else inner.subject)
        if noun.upos != "NOUN":
            raise NoCandidateError
        possessive = create_token("whose PRON WP$", noun, "nmod:poss")
        body = [possessive, noun, *(body if is_object else inner.predicate)]
    elif kind == "pied-piping":
        inner = pool.choose(pool.with_oblique)
        word, tag = pool.choose([("which", "WDT"), ("which", "WDT"), ("whom", "WP")])
        pronoun = replace(inner.oblique[-1], word=word, upos="PRON", xpos=tag)
        body = [inner.oblique[0], pronoun, *replace(inner, oblique=[]).tokens]
    elif kind == "long":
        verb = create_token(f"{pool.choose(BRIDGE_VERBS)[1]} VERB VBD")
        body = [*pool.choose_subject(verb), verb, *attach_phrase(body, verb, "ccomp")]
    return [*subject, *attach_phrase(body, subject[-1], "acl:relcl"), *main.predicate]


def build_stranded_relative(pool: ClausePool) -> Phrase:
    """This is the shelf he left it on."""
    clause = pool.choose(pool.with_oblique)
    preposition, *noun_phrase = clause.oblique
    noun, has_plural = noun_phrase[-1], is_plural(noun_phrase)
    pronoun = pool.choose(["these", "those"] if has_plural else ["this", "that"])
    relative = replace(clause, oblique=attach_phrase([preposition], clause.verb, "obl")).tokens
    return [
        create_token(f"{pronoun} PRON DT", noun, "nsubj"),
        pool.create_copula(noun, has_plural),
        *attach_phrase(noun_phrase, None, "root"),
        *attach_phrase(relative, noun, "acl:relcl"),
    ]


def build_it_cleft(pool: ClausePool) -> Phrase:
    """It was the clerk who signed the form. It was on the shelf that he left it."""
    clause = pool.choose_clause(pool.transitive)
    kind = pool.choose(["subject", "subject", "subject", "object", "oblique"])
    if kind == "subject":
        focus, body = clause.subject, clause.predicate
        pronoun, relation = pool.choose(["who PRON WP", "that PRON WDT"]), "nsubj"
    elif kind == "object":
        focus, body = clause.object, replace(clause, object=[]).tokens
        pronoun, relation = "that PRON WDT", "obj"
    else:
        clause = pool.choose(pool.with_oblique)
        focus, body = clause.oblique, replace(clause, oblique=[]).tokens
        pronoun, relation = "that SCONJ IN", "mark"
    head = get_head(focus)
    if head.upos == "PRON" or (kind == "object" and get_head(clause.subject).upos != "PRON"):
        raise NoCandidateError
    relative = attach_phrase(
        [create_token(pronoun, clause.verb, relation), *body], head, "advcl:relcl"
    )
    start = [create_token("it PRON PRP", head, "expl"), pool.create_copula(head)]
    return [*start, *attach_phrase(focus, None, "root"), *relative]


def build_pseudo_cleft(pool: ClausePool) -> Phrase:
    """What the clerk did was sign the form. All we need to do is wait."""
    clause = pool.choose_clause(pool.base_transitive)
    pronoun = create_token(pool.choose(["all DET DT", "what PRON WP"]), clause.verb, "nsubj:outer")
    word = pool.choose(["did", "had", "wanted", "needed", "have", "need", "want", "can", "must"])
    if word in ("can", "must"):
        verb = create_token("do VERB VB", pronoun, "acl:relcl")
        verbs = [create_token(f"{word} AUX MD", verb, "aux"), verb]
    else:
        is_present = word in ("have", "need", "want")
        verb = create_token(f"{word} VERB {'VBP' if is_present else 'VBD'}", pronoun, "acl:relcl")
        do = create_token("do VERB VB", verb, "xcomp")
        verbs = [verb] if word == "did" else [verb, create_token("to PART TO", do, "mark"), do]
    subject = pool.choose_subject(verb)
    if verb.xpos == "VBP" and not is_plural(subject):
        subject = [create_token(pool.choose(["I", "we", "you"]) + " PRON PRP", verb, "nsubj")]
    marker = [create_token("to PART TO", clause.verb, "mark")] if pool.decide(0.25) else []
    predicate = replace(clause, auxiliaries=[]).predicate
    return [pronoun, *subject, *verbs, pool.create_copula(clause.verb), *marker, *predicate]


def build_tough_adjective(pool: ClausePool) -> Phrase:
    """The form is hard to read."""
    clause = pool.choose_clause(pool.base_transitive)
    adjective = create_token(f"{pool.choose(TOUGH_ADJECTIVES)} ADJ JJ")
    subject = attach_phrase(clause.object, adjective, "nsubj")
    infinitive = [create_token("to PART TO", clause.verb, "mark"), clause.verb, *clause.oblique]
    copula = pool.create_copula(adjective, is_plural(subject))
    return [*subject, copula, adjective, *attach_phrase(infinitive, adjective, "xcomp")]
