"""Builds labeled examples of English constructions that are rare in treebanks.

Each example recombines clauses of the training data. It may be semantically odd, but its tree
follows the conventions of EWT and GUM.
"""

import random
from collections.abc import Callable

from builders import ambiguity, coordination, extraction, word_order
from clause_pool import ClausePool, NoCandidateError
from clauses import Phrase, convert_to_sentence, create_token, get_head

from treebanks import Sentence

Builder = Callable[[ClausePool], Phrase]
QUESTION_BUILDERS: list[Builder] = [
    extraction.build_question,
    extraction.build_oblique_question,
    extraction.build_long_extraction,
]
# A builder that often raises `NoCandidateError` has a higher weight, to compensate.
BUILDER_WEIGHTS: dict[Builder, float] = {
    ambiguity.build_imperative: 3,
    ambiguity.build_headline: 1.5,
    ambiguity.build_compound_subject: 4,
    extraction.build_question: 2,
    extraction.build_oblique_question: 1.5,
    extraction.build_long_extraction: 2,
    extraction.build_embedded_question: 1,
    extraction.build_relative_subject: 3,
    extraction.build_stranded_relative: 1,
    word_order.build_extraposition: 1.5,
    extraction.build_it_cleft: 2,
    extraction.build_pseudo_cleft: 0.7,
    word_order.build_locative_inversion: 0.7,
    word_order.build_conditional_inversion: 1,
    coordination.build_gapping: 6,
    coordination.build_fragment_coordination: 0.7,
    coordination.build_right_node_raising: 0.7,
    word_order.build_correlative: 0.7,
    word_order.build_clausal_subject: 1.2,
    extraction.build_tough_adjective: 0.4,
    ambiguity.build_agreement_error: 3,
}


def build_examples(sentences: list[Sentence], count: int, rng: random.Random) -> list[Sentence]:
    """Makes `count` attempts to build an example from `sentences`, and returns the successes."""
    pool, examples = ClausePool(sentences, rng), []
    for build in rng.choices(list(BUILDER_WEIGHTS), list(BUILDER_WEIGHTS.values()), k=count):
        try:
            phrase = build(pool)
        except NoCandidateError:
            continue
        mark = "?" if build in QUESTION_BUILDERS else "."
        if build is not ambiguity.build_headline and pool.decide(0.95):
            phrase = [*phrase, create_token(f"{mark} PUNCT .", get_head(phrase), "punct")]
        example = convert_to_sentence(phrase)
        # Two phrases from one source sentence can share tokens, or attach to each other.
        if len({token.id for token in phrase}) == len(phrase) and example.heads.count(0) == 1:
            examples.append(example)
    return examples
