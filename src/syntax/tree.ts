/** A Penn-style phrase tree. A leaf has a tag as its label, a `word`, and no children. */
export interface Tree {
  label: string;
  children: Tree[];
  word?: string;
}

/**
 * Lists the nodes of a tree or a derivation without recursion, so that any depth is safe.
 *
 * @param root The top node.
 * @returns All nodes in pre-order.
 */
export function listNodes<Node extends { children: Node[] }>(root: Node): Node[] {
  const nodes: Node[] = [], stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    nodes.push(node);
    for (let i = node.children.length - 1; i >= 0; i--) stack.push(node.children[i]);
  }
  return nodes;
}

/**
 * @param tree A tree.
 * @returns Its leaves, left to right.
 */
export function getLeaves(tree: Tree): Tree[] {
  return listNodes(tree).filter((node) => node.word !== undefined);
}
