import { OptionTypes, validateArgument } from "../syntax/options.ts";

/** The part of the Deno kernel's API that is used here. */
interface JupyterApi {
  display(bundle: object, options: object): Promise<void>;
}

const UPDATE_INTERVAL_MS = 250;

/**
 * Runs a task under one line of progress, which is cleared at the end. Outside Deno's Jupyter
 * kernel it only runs the task.
 *
 * @param task Gets a callback to pass as an `onProgress` option.
 * @returns The task's result.
 */
export async function withProgress<T>(
  task: (onProgress: (text: string) => void) => Promise<T>,
): Promise<T> {
  validateArgument("withProgress", "task", task, OptionTypes.function);
  const jupyter = getJupyterApi(), displayId = crypto.randomUUID();
  // A failed progress update must not fail the task.
  const displayLine = async (text: string, update: boolean): Promise<void> =>
    await jupyter?.display({ "text/plain": text }, { raw: true, display_id: displayId, update })
      .catch(() => {});
  let nextUpdateTime = 0;
  await displayLine("Working…", false);
  try {
    return await task((text) => {
      if (performance.now() < nextUpdateTime) return;
      nextUpdateTime = performance.now() + UPDATE_INTERVAL_MS;
      displayLine(text, true);
    });
  } finally {
    await displayLine("", true);
  }
}

function getJupyterApi(): JupyterApi | undefined {
  try {
    return (globalThis as { Deno?: { jupyter?: JupyterApi } }).Deno?.jupyter;
  } catch {
    // Outside the kernel, reading `Deno.jupyter` throws.
    return undefined;
  }
}
