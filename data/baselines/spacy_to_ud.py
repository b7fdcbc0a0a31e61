"""Converts the arcs of spaCy's English models, which follow ClearNLP, to Universal Dependencies.

The rules are model-written and were chosen on the dev files. They use spaCy's output alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from predictions import Arc

RELATIONS = {
    "acomp": "xcomp",
    "agent": "obl",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "nmod": "compound",
    "npadvmod": "obl",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "obl",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prep": "obl",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
    "ROOT": "root",
}
NOMINAL = {"NOUN", "PROPN", "PRON", "NUM", "SYM", "DET", "X"}
FUNCTION_WORDS = {"case", "mark", "cc", "cop", "aux", "auxpass", "fixed", "punct"}
FIXED = [
    tuple(phrase.split())
    for phrase in (
        "as well as,as well,because of,such as,instead of,rather than,due to,prior to,so that,"
        "according to,in order,of course,as if,as to,each other,one another,in case,kind of,"
        "sort of"
    ).split(",")
]
FIXED_BEFORE_NUMBER = [("more", "than"), ("less", "than"), ("up", "to")]
TITLES = set("mr mrs ms miss dr prof professor president sir lady lord".split())
TOPONYM_PREFIXES = {"san", "santa", "los", "las", "fort"}
MONTHS = set(
    "january february march april may june july august september october november december".split()
)
# The lemmatizer leaves some contractions as they are written.
BE = {"be", "’", "s", "m", "re", "'s", "'m", "'re", "’s", "’m", "’re"}
RECIPIENT_VERBS = {"tell", "ask", "allow", "teach", "show", "inform", "remind", "convince", "urge"}
OBJECT_CONTROL = set(
    "let make want help keep get have find need allow expect see hear like".split()
)
SPEECH = set(
    "say tell ask add write explain reply note think cry shout whisper answer argue report state "
    "declare continue warn suggest insist admit announce exclaim observe remark".split()
)
CLOSING_MARKS = {"(": ")", "[": "]", "{": "}", "<": ">", "“": "”", "‘": "’", '"': '"', "'": "'"}


@dataclass(eq=False)
class Node:
    id: int
    word: str
    relation: str
    tag: str
    pos: str
    lemma: str
    entity: str
    head: "Node | None" = None


class Tree:
    def __init__(self, words: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
        pairs = enumerate(zip(words, rows, strict=True), 1)
        self.nodes = [Node(i, word.lower(), *row[1:]) for i, (word, row) in pairs]
        for node, row in zip(self.nodes, rows, strict=True):
            node.head = self.get_node(row[0])

    def get_node(self, position: int) -> Node | None:
        return self.nodes[position - 1] if 1 <= position <= len(self.nodes) else None

    def get_children(self, head: Node, *relations: str) -> list[Node]:
        dependents = [node for node in self.nodes if node.head is head]
        return [node for node in dependents if not relations or node.relation in relations]

    def sort_deepest_first(self) -> list[Node]:
        return sorted(self.nodes, key=lambda node: -len(get_ancestors(node)))

    def promote(self, node: Node, ancestor: Node, relation: str) -> None:
        """Gives `node` the head of its `ancestor`, which then depends on `node`."""
        node.head, node.relation = ancestor.head, ancestor.relation
        for child in self.get_children(ancestor):
            if child.relation != "fixed":
                child.head = node
        ancestor.head, ancestor.relation = node, relation


def convert_to_ud(words: Sequence[str], rows: Sequence[Sequence[Any]]) -> list[Arc]:
    """`rows` hold each word's head, relation, tag, part of speech, lemma and entity type."""
    tree = Tree(words, rows)
    for step in (
        convert_coordination,
        convert_parataxis,
        convert_fixed,
        convert_prepositions,
        convert_small_clauses,
        convert_copulas,
        convert_names,
        convert_dates,
        convert_punctuation,
    ):
        step(tree)
    return [(node.head.id if node.head else 0, get_ud_relation(tree, node)) for node in tree.nodes]


def get_ancestors(node: Node) -> list[Node]:
    """Returns the node, then its head, and so on up to the root."""
    chain = [node]
    while chain[-1].head:
        chain.append(chain[-1].head)
    return chain


def convert_coordination(tree: Tree) -> None:
    """spaCy chains conjuncts. UD attaches them to the first, and a conjunction to the next."""
    for node in tree.nodes:
        if node.relation == "cc" and node.head:
            later = [n for n in tree.get_children(node.head) if n.id > node.id]
            conjuncts = [n for n in later if n.relation == "conj"]
            if conjuncts:
                node.head = conjuncts[0]
    for node in tree.nodes:
        while node.relation == "conj" and node.head and node.head.relation == "conj":
            node.head = node.head.head


def convert_parataxis(tree: Tree) -> None:
    """Of juxtaposed clauses, spaCy takes the last as the head, and UD the first."""
    for head in tree.sort_deepest_first():
        clauses = [n for n in tree.get_children(head, "ccomp") if n.id < head.id]
        is_reporting = head.lemma in SPEECH and not tree.get_children(head, "dobj", "xcomp")
        if not clauses or (is_reporting and len(tree.get_children(head, "ccomp")) == len(clauses)):
            continue
        first = clauses[0]
        for child in tree.get_children(head):
            if child.id < first.id or child in clauses[1:]:
                child.head = first
        for clause in clauses[1:]:
            clause.relation = "parataxis"
        first.head, first.relation = head.head, head.relation
        head.head, head.relation = first, "parataxis"


def convert_fixed(tree: Tree) -> None:
    for first in tree.nodes:
        for phrase in FIXED + FIXED_BEFORE_NUMBER:
            nodes = tree.nodes[first.id - 1 : first.id - 1 + len(phrase)]
            if tuple(node.word for node in nodes) != phrase or first.relation == "fixed":
                continue
            following = tree.get_node(nodes[-1].id + 1)
            if phrase in FIXED_BEFORE_NUMBER and not (following and following.tag in ("CD", "$")):
                continue
            if phrase[-1] == "of" and phrase[0] in ("kind", "sort") and first.pos != "ADV":
                continue
            roots = [node for node in nodes if node.head not in nodes]
            if len({root.head for root in roots}) > 1:
                continue
            first.head, first.relation = roots[-1].head, roots[-1].relation
            for node in nodes[1:]:
                for child in tree.get_children(node):
                    child.head = first
                node.head, node.relation = first, "fixed"
            if phrase == ("in", "order"):
                for clause in tree.get_children(first, "acl")[:1]:
                    clause.relation = "pcomp"
            break


def convert_prepositions(tree: Tree) -> None:
    """A preposition heads its phrase in spaCy, and depends on its object in UD."""
    for node in tree.sort_deepest_first():
        objects = tree.get_children(node, "pobj", "pcomp")
        if not objects and node.tag == "IN":
            objects = [n for n in tree.get_children(node, "prep", "amod") if n.id > node.id]
        if not objects and node.relation == "prep":
            objects = find_stranded_object(tree, node)
        if not objects:
            continue
        is_clause = objects[0].pos in ("VERB", "AUX") and objects[0].relation == "pcomp"
        if node.relation in ("prep", "agent", "dative", "advmod"):
            node.relation = "advcl" if is_clause else "prep"
        tree.promote(objects[0], node, "mark" if is_clause else "case")


def find_stranded_object(tree: Tree, preposition: Node) -> list[Node]:
    if not preposition.head:
        return []
    fronted = tree.get_children(preposition.head, "dep", "dobj")
    return [n for n in fronted if n.tag in ("WP", "WDT") and n.id < preposition.head.id]


def convert_small_clauses(tree: Tree) -> None:
    """In "let him go", "him" is the lower verb's subject in spaCy, and an object in UD."""
    for node in tree.nodes:
        if node.relation != "ccomp" or not node.head or node.head.lemma not in OBJECT_CONTROL:
            continue
        function_words = [
            n for n in tree.get_children(node, "aux", "auxpass", "mark") if n.tag != "TO"
        ]
        if node.tag in ("VBD", "VBP", "VBZ") or any(n.tag != "VB" for n in function_words):
            continue
        node.relation = "xcomp"
        for subject in tree.get_children(node, "nsubj", "nsubjpass")[:1]:
            subject.head, subject.relation = node.head, "dobj"


def convert_copulas(tree: Tree) -> None:
    """The verb "be" heads its clause in spaCy, and depends on its predicate in UD."""
    for node in tree.sort_deepest_first():
        if node.lemma not in BE or node.tag[0] != "V" or node.relation in ("aux", "auxpass"):
            continue
        if tree.get_children(node, "expl"):
            for subject in tree.get_children(node, "attr")[:1]:
                subject.relation = "nsubj"
            continue
        adverbs = tree.get_children(node, "advmod")
        predicates = (
            tree.get_children(node, "acomp", "attr")
            or [n for n in adverbs if n.word in ("where", "how", "here", "there")]
            or [n for n in tree.get_children(node, "prep", "ccomp", "xcomp") if n.id > node.id]
            or [n for n in tree.get_children(node, "advmod", "npadvmod", "advcl") if n.id > node.id]
        )
        if predicates:
            tree.promote(predicates[0], node, "cop")


def convert_names(tree: Tree) -> None:
    """The last word heads a person's name in spaCy, and the first in UD."""
    for last in tree.sort_deepest_first()[::-1]:
        if last.pos != "PROPN" or last.relation == "flat":
            continue
        parts = [last]
        while (node := tree.get_node(parts[0].id - 1)) and node.head in parts:
            is_personal = node.entity == "PERSON" or node.word in TOPONYM_PREFIXES
            if node.word.rstrip(".") in TITLES and node.relation == "compound":
                node.relation = "nmod:desc"
            if node.relation != "compound" or not is_personal:
                break
            parts.insert(0, node)
        if len(parts) > 1:
            tree.promote(parts[0], last, "flat")
            for node in parts[1:]:
                node.head, node.relation = parts[0], "flat"


def convert_dates(tree: Tree) -> None:
    """The number heads a date and a time of day in UD."""
    for node in tree.nodes:
        if node.tag != "CD" or not node.head or node.relation != "nummod":
            continue
        is_day = node.head.word in MONTHS and len(node.word) <= 2
        if is_day or node.head.word.replace(".", "") in ("am", "pm"):
            tree.promote(node, node.head, "nmod:unmarked")


def convert_punctuation(tree: Tree) -> None:
    """UD attaches a mark to the phrase that it delimits, and a pair to the enclosed phrase."""
    marks = [n for n in tree.nodes if n.relation == "punct" and not tree.get_children(n)]
    words = [n for n in tree.nodes if n not in marks]
    if not words:
        return
    paired = attach_pairs(marks, words)
    for mark in marks:
        if mark in paired:
            continue
        before = [n for n in words if n.id < mark.id]
        after = [n for n in words if n.id > mark.id]
        if not before or not after:
            mark.head = get_ancestors(words[0])[-1]
            continue
        left, right = get_ancestors(before[-1]), get_ancestors(after[0])
        common = next(node for node in left if node in right)
        # The highest phrase that ends just before the mark, and the highest that starts after it.
        ended = left[: left.index(common)][-1:]
        started = right[: right.index(common)][-1:]
        choices = ended + started if common.id > mark.id else started + ended
        mark.head = next((n for n in choices if n.relation not in FUNCTION_WORDS), common)


def attach_pairs(marks: list[Node], words: list[Node]) -> list[Node]:
    opened: list[Node] = []
    paired: list[Node] = []
    for mark in marks:
        if opened and CLOSING_MARKS[opened[-1].word] == mark.word:
            opener = opened.pop()
            inside = [n for n in words if opener.id < n.id < mark.id]
            if inside:
                opener.head = mark.head = min(inside, key=lambda node: len(get_ancestors(node)))
                paired += [opener, mark]
        elif mark.word in CLOSING_MARKS and mark.tag != "''":
            opened.append(mark)
    return paired


def get_ud_relation(tree: Tree, node: Node) -> str:
    head = node.head
    if not head:
        return "root"
    relation = RELATIONS.get(node.relation, node.relation)
    if relation == "aux" and node.tag == "TO":
        return "mark"
    if relation == "compound" and node.pos == "ADJ":
        return "amod"
    if node.relation == "npadvmod" and node.pos == "PROPN" and not node.word.endswith("day"):
        return "vocative"
    if relation == "obj" and head.lemma in RECIPIENT_VERBS:
        return "iobj" if tree.get_children(head, "ccomp", "xcomp") else relation
    if relation == "compound:prt" and node.tag != "RP":
        return "advmod"
    modifies_clause = node.id < head.id and tree.get_children(head, "cop")
    if head.pos in NOMINAL and not modifies_clause:
        return {"obl": "nmod", "advcl": "acl"}.get(relation, relation)
    return relation
