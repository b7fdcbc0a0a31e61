"""Adds typing noise to a labeled sentence without changing its dependency tree."""

import random
from collections.abc import Callable
from dataclasses import replace

from treebanks import Sentence

EMOJI = ["😀", "😂", "👍", "❤️", "🙏", "🎉", "☀️", "😢", "🔥", ":)", ":-(", ":D"]
NAME_TEMPLATES = ["@{}", "@{}_22", "#{}", "https://{}.org/a"]
CASE_CONVERSIONS: list[Callable[[str], str]] = [str, str.lower, str.upper, str.capitalize]
CASE_WEIGHTS = [35, 40, 15, 10]
ROOT_ID = 0


def perturb_sentence(original: Sentence, rng: random.Random) -> Sentence:
    """Randomly removes punctuation, changes case, and adds typos, handles, links and emoji."""
    sentence = replace(original, words=list(original.words))
    if rng.random() < 0.5:
        sentence = remove_punctuation(sentence, is_final_only=rng.random() < 0.5)
    for i, word in enumerate(sentence.words):
        if word.isalpha() and len(word) > 3 and rng.random() < 0.07:
            sentence.words[i] = add_typo(word, rng)
        elif word in ("n't", "'s", "'m", "'re", "'ve") and rng.random() < 0.3:
            sentence.words[i] = word.replace("'", "")
        elif sentence.xpos[i] == "NNP" and i + 1 not in sentence.heads and rng.random() < 0.08:
            sentence.words[i] = rng.choice(NAME_TEMPLATES).format(word.lower())
    convert_case = rng.choices(CASE_CONVERSIONS, CASE_WEIGHTS)[0]
    sentence.words = [convert_case(word) for word in sentence.words]
    if rng.random() < 0.06:
        sentence = Sentence(
            sentence.source,
            [*sentence.words, rng.choice(EMOJI)],
            [*sentence.upos, "SYM"],
            [*sentence.xpos, "NFP"],
            [*sentence.heads, sentence.heads.index(ROOT_ID) + 1],
            [*sentence.relations, "discourse"],
        )
    return sentence


def remove_punctuation(sentence: Sentence, is_final_only: bool) -> Sentence:
    last_index = len(sentence.words) - 1
    kept = [
        i
        for i, relation in enumerate(sentence.relations)
        if relation != "punct"
        or i + 1 in sentence.heads
        or sentence.heads[i] == ROOT_ID
        or (is_final_only and i != last_index)
    ]
    new_ids = {ROOT_ID: ROOT_ID} | {old + 1: new + 1 for new, old in enumerate(kept)}
    return Sentence(
        sentence.source,
        [sentence.words[i] for i in kept],
        [sentence.upos[i] for i in kept],
        [sentence.xpos[i] for i in kept],
        [new_ids[sentence.heads[i]] for i in kept],
        [sentence.relations[i] for i in kept],
    )


def add_typo(word: str, rng: random.Random) -> str:
    """Deletes, doubles, transposes or replaces one interior letter."""
    index = rng.randrange(1, len(word) - 1)
    prefix, letter, suffix = word[:index], word[index], word[index + 1 :]
    return rng.choice(
        [
            prefix + suffix,
            prefix + letter * 2 + suffix,
            prefix + suffix[0] + letter + suffix[1:],
            prefix + rng.choice("aeiou") + suffix,
        ]
    )
