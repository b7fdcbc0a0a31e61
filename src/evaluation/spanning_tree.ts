/** The Chu-Liu-Edmonds algorithm for the highest-scoring dependency tree. */

/** Exceeds any difference between two trees' scores, so that the best tree has only one root. */
const ROOT_PENALTY = 1e7;

/**
 * Finds the highest-scoring tree that has exactly one root. It may have crossing arcs.
 * @param arcScores `arcScores[d * wordCount + h]` scores h as the head of d, and d as the root if
 * h equals d.
 * @param wordCount The number of words.
 * @returns Each word's head, counted from 0. The root is its own head.
 */
export function findMaximumSpanningTree(arcScores: ArrayLike<number>, wordCount: number): number[] {
  const decode = (rootPenalty: number): number[] => {
    // Node 0 is the artificial root, and word w is node w + 1.
    const scores = Array.from({ length: wordCount + 1 }, (_, node) => {
      const row = new Float64Array(wordCount + 1).fill(-Infinity), word = node - 1;
      for (let head = 0; node > 0 && head < wordCount; head++) {
        const score = arcScores[word * wordCount + head];
        if (head === word) row[0] = score - rootPenalty;
        else row[head + 1] = score;
      }
      return row;
    });
    return findArborescence(scores).slice(1).map((head, word) => head === 0 ? word : head - 1);
  };
  // The penalty forces many contractions, so it is applied only when it is needed.
  const heads = decode(0);
  return heads.filter((head, word) => head === word).length === 1 ? heads : decode(ROOT_PENALTY);
}

/** Returns each node's head. `scores[d][h]` scores the arc from h to d, and node 0 is the root. */
function findArborescence(scores: Float64Array[]): number[] {
  const heads = scores.map((row, node) => node === 0 ? 0 : argmax(row.length, (h) => row[h]));
  const cycle = findCycle(heads);
  if (!cycle) return heads;

  // The cycle becomes the last node of a smaller graph. Entering it replaces one of its arcs.
  const outside = [...scores.keys()].filter((node) => !cycle.includes(node));
  const getEntryGain = (node: number, head: number): number =>
    scores[node][head] - scores[node][heads[node]];
  const findBestInCycle = (getScore: (node: number) => number): number =>
    cycle[argmax(cycle.length, (i) => getScore(cycle[i]))];
  const entries = outside.map((head) => findBestInCycle((node) => getEntryGain(node, head)));
  const exits = outside.map((dependent) => findBestInCycle((node) => scores[dependent][node]));
  const contracted = outside.map((dependent, i) =>
    Float64Array.from([...outside, exits[i]], (head) => scores[dependent][head])
  );
  contracted.push(
    Float64Array.from([...outside.map((head, i) => getEntryGain(entries[i], head)), -Infinity]),
  );

  const contractedHeads = findArborescence(contracted), cycleHead = contractedHeads.pop()!;
  contractedHeads.forEach((head, i) => heads[outside[i]] = outside[head] ?? exits[i]);
  heads[entries[cycleHead]] = outside[cycleHead];
  return heads;
}

function findCycle(heads: number[]): number[] | undefined {
  const firstVisitedFrom = new Int32Array(heads.length);
  for (let start = 1; start < heads.length; start++) {
    let node = start;
    for (; node !== 0 && firstVisitedFrom[node] === 0; node = heads[node]) {
      firstVisitedFrom[node] = start;
    }
    if (node === 0 || firstVisitedFrom[node] !== start) continue;
    const cycle = [node];
    for (let next = heads[node]; next !== node; next = heads[next]) cycle.push(next);
    return cycle;
  }
}

/**
 * @param length The number of candidates.
 * @param getScore Scores the candidate at an index.
 * @returns The index with the highest score, and the first of them on a tie.
 */
export function argmax(length: number, getScore: (index: number) => number): number {
  let best = 0;
  for (let index = 1; index < length; index++) {
    if (getScore(index) > getScore(best)) best = index;
  }
  return best;
}
