/**
 * The display protocol of Deno's Jupyter kernel, for results that draw themselves in a cell.
 *
 * The kernel awaits the method, so a result imports its renderer from `src/display/` only when a
 * cell shows it. These lazy imports are the only references from an earlier layer to that one.
 */

/** The key of the method that the kernel calls. */
export const JUPYTER_DISPLAY: unique symbol = Symbol.for("Jupyter.display");

/** One output in several forms, by media type. */
export type MediaBundle = Record<string, string>;

/**
 * Creates a function that makes values of one kind draw themselves. The method that it adds is not
 * enumerable, so JSON, `structuredClone` and deep equality see plain data.
 *
 * ```ts
 * const withDisplay = createDisplayDecorator(async (comparison: Comparison) =>
 *   (await import("../display/tables/change_tables.ts")).changeTable(comparison)
 * );
 * return withDisplay({ name, uas, las });
 * ```
 *
 * @param render Resolves to the `View` of a value.
 * @returns A function that adds the display method to a value and returns that value.
 */
export function createDisplayDecorator<Value extends object>(
  render: (value: Value) => Promise<object>,
): <Decorated extends Value>(value: Decorated) => Decorated {
  const descriptor = {
    configurable: true,
    async value(this: Value): Promise<MediaBundle> {
      return toMediaBundle(await render(this));
    },
  };
  return (value) => Object.defineProperty(value, JUPYTER_DISPLAY, descriptor);
}

/**
 * Renders a value as the kernel does.
 *
 * @param displayable A `View`, or a result that draws itself.
 * @returns Its output by media type.
 */
export async function toMediaBundle(displayable: object): Promise<MediaBundle> {
  return await Reflect.get(displayable, JUPYTER_DISPLAY).call(displayable);
}
