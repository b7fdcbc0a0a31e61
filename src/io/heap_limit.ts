/**
 * Bounds the garbage that a long run accumulates. V8 lets the old generation grow to four times its
 * live size between collections, and the flag that lowers that factor can be set only at start-up,
 * which a library and an installed command do not control.
 */
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/**
 * A collection is forced when the heap exceeds this size, and the old generation has this much
 * garbage. Node uses more memory outside the heap. In Deno a forced collection is slow, so the `dph`
 * task sets flags that keep the heap below this size.
 */
const TARGET_HEAP_BYTES = "Deno" in globalThis ? 148e6 : 128e6;
const MIN_GARBAGE_BYTES = 18e6;
/** With more live data than this, forced collections would be slow and would save little. */
const MAX_LIVE_BYTES = 120e6;

let liveBytes: number | undefined;
let collectGarbage: (() => void) | undefined;

/** Collects this thread's garbage if there is much of it. Call it between batches of work. */
export function limitHeapGrowth(): void {
  const usedBytes = getOldGenerationBytes();
  liveBytes = Math.min(liveBytes ?? usedBytes, usedBytes);
  if (liveBytes > MAX_LIVE_BYTES) return;
  if (usedBytes < liveBytes + MIN_GARBAGE_BYTES) return;
  if (usedBytes + getYoungGenerationCapacity() < TARGET_HEAP_BYTES) return;
  (collectGarbage ??= getGarbageCollector())();
  liveBytes = getOldGenerationBytes();
}

function getOldGenerationBytes(): number {
  return getHeapSpaceStatistics().filter((space) => !space.space_name.startsWith("new_"))
    .reduce((sum, space) => sum + space.space_used_size, 0);
}

function getYoungGenerationCapacity(): number {
  return getHeapSpaceStatistics().find((space) => space.space_name === "new_space")!.space_size;
}

/** `--expose-gc` adds `gc` to new contexts. A runtime that ignores the flag gets a no-op. */
function getGarbageCollector(): () => void {
  setFlagsFromString("--expose-gc");
  return runInNewContext("globalThis.gc") ?? (() => {});
}
