/**
 * Sets of rules and of features as 32-bit blocks. Element `i` is bit `i % 32` of block `i / 32`.
 * Unlike `bigint` operations, block operations do not allocate.
 */

/** The non-zero blocks of a set, as a flat list: block index, bits, block index, bits, and so on. */
export type SparseBitSet = readonly number[];

export const BITS_PER_BLOCK = 32;

/**
 * @param mask A set as a `bigint`. A negative value has infinitely many elements.
 * @param blockCount The number of blocks to convert.
 * @returns The blocks, lowest first.
 */
export function toBlocks(mask: bigint, blockCount: number): number[] {
  const blocks: number[] = [];
  for (; blocks.length < blockCount; mask >>= 32n) blocks.push(Number(BigInt.asIntN(32, mask)) | 0);
  return blocks;
}

/**
 * @param blocks The blocks of a set, lowest first.
 * @returns The set as a `bigint`.
 */
export function fromBlocks(blocks: Int32Array): bigint {
  return blocks.reduceRight((mask, block) => mask << 32n | BigInt(block >>> 0), 0n);
}

/**
 * @param mask A finite set as a `bigint`.
 * @returns The same set in sparse form.
 */
export function toSparseBitSet(mask: bigint): SparseBitSet {
  const set: number[] = [];
  for (let blockIndex = 0; mask > 0n; blockIndex++, mask >>= 32n) {
    const bits = Number(BigInt.asIntN(32, mask)) | 0;
    if (bits !== 0) set.push(blockIndex, bits);
  }
  return set;
}

/**
 * @param blocks An array that contains the blocks of one set.
 * @param offset The position of its first block.
 * @param set Another set.
 * @returns Whether the two sets have a common element.
 */
export function intersects(blocks: Int32Array, offset: number, set: SparseBitSet): boolean {
  for (let i = 0; i < set.length; i += 2) if (blocks[offset + set[i]] & set[i + 1]) return true;
  return false;
}

/**
 * Lists the elements that three sets have in common, in ascending order.
 * @param set The blocks of the first set.
 * @param blocks An array that contains as many blocks of the other two.
 * @param firstOffset The position of the first block of one of them.
 * @param secondOffset That of the other.
 * @param buffer Receives the elements.
 * @returns The number of elements written.
 */
export function listCommonElements(
  set: readonly number[],
  blocks: Int32Array,
  firstOffset: number,
  secondOffset: number,
  buffer: number[],
): number {
  let count = 0;
  for (let block = 0; block < set.length; block++) {
    let bits = set[block] & blocks[firstOffset + block] & blocks[secondOffset + block];
    for (; bits !== 0; bits &= bits - 1) {
      buffer[count++] = block * BITS_PER_BLOCK + 31 - Math.clz32(bits & -bits);
    }
  }
  return count;
}
