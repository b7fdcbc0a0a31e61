/** Assigns consecutive ids to distinct integer vectors, with an open-addressing hash table. */
export class VectorInterner {
  /** The distinct vectors, concatenated. It is replaced when it grows. */
  values = new Int32Array(1024);
  /** For each id, where its vector starts in `values`. The last element is the end of the last. */
  readonly #offsets = [0];
  /** Two integers per bucket: a vector's hash, and its id plus 1. An empty bucket has 0 there. */
  #buckets = new Int32Array(2 * 256);

  /**
   * @param id An id that `intern` has returned.
   * @returns The offset of its vector in `values`.
   */
  getOffset(id: number): number {
    return this.#offsets[id];
  }

  /**
   * @param vector A buffer that starts with the vector. It is copied if it is new.
   * @param length The length of the vector. No vector may be a proper prefix of another.
   * @returns The id of the vector. A new vector gets the number of vectors before it.
   */
  intern(vector: Int32Array, length: number): number {
    let hash = 0;
    for (let i = 0; i < length; i++) {
      hash = Math.imul(hash ^ vector[i], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    const buckets = this.#buckets, values = this.values, mask = buckets.length - 2;
    let bucket = hash & mask;
    for (; buckets[bucket + 1] !== 0; bucket = bucket + 2 & mask) {
      if (buckets[bucket] !== hash) continue;
      const id = buckets[bucket + 1] - 1, offset = this.#offsets[id];
      let i = 0;
      while (i < length && values[offset + i] === vector[i]) i++;
      if (i === length) return id;
    }
    return this.#insert(vector, length, hash, bucket);
  }

  #insert(vector: Int32Array, length: number, hash: number, bucket: number): number {
    const id = this.#offsets.length - 1, offset = this.#offsets[id];
    this.values = ensureCapacity(this.values, offset + length);
    for (let i = 0; i < length; i++) this.values[offset + i] = vector[i];
    this.#offsets.push(offset + length);
    this.#buckets[bucket] = hash;
    this.#buckets[bucket + 1] = id + 1;
    // The load factor stays below one half.
    if (4 * (id + 1) >= this.#buckets.length) this.#rehash();
    return id;
  }

  #rehash(): void {
    const previous = this.#buckets, buckets = this.#buckets = new Int32Array(2 * previous.length);
    const mask = buckets.length - 2;
    for (let i = 0; i < previous.length; i += 2) {
      if (previous[i + 1] === 0) continue;
      let bucket = previous[i] & mask;
      while (buckets[bucket + 1] !== 0) bucket = bucket + 2 & mask;
      buckets[bucket] = previous[i];
      buckets[bucket + 1] = previous[i + 1];
    }
  }
}

/**
 * @param array A buffer.
 * @param length The length that is needed.
 * @returns The buffer itself if it is long enough, or else a longer copy.
 */
export function ensureCapacity(
  array: Int32Array<ArrayBuffer>,
  length: number,
): Int32Array<ArrayBuffer> {
  if (length <= array.length) return array;
  const grown = new Int32Array(2 * length);
  grown.set(array);
  return grown;
}
