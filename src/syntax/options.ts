/**
 * Run-time validation of the arguments of public functions. Notebook cells and plain JavaScript
 * are not type-checked, so an unchecked misspelt option would be ignored.
 */
import { InputError, type SourceLocation } from "./input_error.ts";
import { formatChoices } from "./nearest_name.ts";

/** The values that an option or an argument accepts. */
export interface OptionType {
  /** A noun phrase that completes "`name` must be …". */
  expected: string;
  accepts(value: unknown): boolean;
  /** Validates the contents of an accepted value, and throws an `InputError` for a wrong one. */
  validateContents?(caller: string, name: string, value: never): void;
}

/** A type for every key of `Options`. The compiler reports a key that the schema lacks. */
export type OptionSchema<Options> = { readonly [Name in keyof Required<Options>]: OptionType };

/** The option types, and the functions that build and combine them. */
export const OptionTypes = {
  string: { expected: "a string", accepts: (value) => typeof value === "string" } as OptionType,
  boolean: {
    expected: "true or false",
    accepts: (value) => typeof value === "boolean",
  } as OptionType,
  function: {
    expected: "a function",
    accepts: (value) => typeof value === "function",
  } as OptionType,
  /** Any object other than an array or a promise. Its keys are not checked. */
  object: { expected: "an object", accepts: isObject } as OptionType,

  /** An integer from `min` to `max`, both included. */
  integer: (min = -Infinity, max = Infinity): OptionType => ({
    expected: `an integer${formatRange(min, max)}`,
    accepts: (value) => Number.isInteger(value) && isInRange(value, min, max),
  }),

  /** A number from `min` to `max`, both included. */
  number: (min = -Infinity, max = Infinity): OptionType => ({
    expected: `a number${formatRange(min, max)}`,
    accepts: (value) => isInRange(value, min, max),
  }),

  /** One of the strings in `choices`. */
  oneOf: (choices: readonly string[]): OptionType => ({
    expected: `one of ${choices.join(", ")}`,
    accepts: (value) => typeof value === "string",
    validateContents(caller, name, value: string): void {
      if (choices.includes(value)) return;
      const cause = `unknown \`${name}\` value "${value}": ${formatChoices(value, choices)}`;
      throw new InputError(`${caller}: ${cause}`, undefined, { code: "invalid-option", value });
    },
  }),

  /** An array whose items all have `itemType`. */
  arrayOf: (itemType: OptionType): OptionType => ({
    expected: `an array (each item ${itemType.expected})`,
    accepts: Array.isArray,
    validateContents(caller, name, items: unknown[]): void {
      items.forEach((item, index) => validateArgument(caller, `${name}[${index}]`, item, itemType));
    },
  }),

  /** An object that has only keys of `schema`, and every key of `requiredKeys`. */
  objectOf: (
    schema: Record<string, OptionType>,
    requiredKeys: readonly string[] = [],
  ): OptionType => ({
    expected: `an object (keys: ${Object.keys(schema).join(", ")})`,
    accepts: isObject,
    validateContents(caller, name, value: Record<string, unknown>): void {
      validateKeys(caller, `${name}.`, value, schema);
      for (const key of requiredKeys) {
        validateArgument(caller, `${name}.${key}`, value[key], schema[key]);
      }
    },
  }),

  /** A value of the first of `types` that accepts it. */
  anyOf: (...types: OptionType[]): OptionType => ({
    expected: types.map((type) => type.expected).join(" or "),
    accepts: (value) => types.some((type) => type.accepts(value)),
    validateContents(caller, name, value): void {
      types.find((type) => type.accepts(value))!.validateContents?.(caller, name, value);
    },
  }),
} as const;

/** The options of a function that reads a format. */
export const SOURCE_LOCATION_SCHEMA: OptionSchema<SourceLocation> = {
  file: OptionTypes.string,
  line: OptionTypes.integer(1),
};

/**
 * Validates an options object. `undefined` is allowed for the object and for each option.
 *
 * @param caller The name of the public function, which starts the error message.
 * @param options The argument as the user passed it.
 * @param schema The type of each valid option.
 * @throws {InputError} If `options` is not an object, has an unknown key or has a wrong value.
 */
export function validateOptions(
  caller: string,
  options: unknown,
  schema: Readonly<Record<string, OptionType>>,
): void {
  if (options === undefined) return;
  if (isObject(options)) return validateKeys(caller, "", options, schema);
  const expected = `an object (keys: ${Object.keys(schema).join(", ")})`;
  throw createTypeError(caller, "options", options, expected);
}

/**
 * Validates one required argument.
 *
 * @param caller The name of the public function, which starts the error message.
 * @param name The name of the parameter.
 * @param value The argument as the user passed it.
 * @param type The values that it accepts.
 * @throws {InputError} If `value` does not have that type.
 */
export function validateArgument(
  caller: string,
  name: string,
  value: unknown,
  type: OptionType,
): void {
  if (!type.accepts(value)) throw createTypeError(caller, name, value, type.expected);
  type.validateContents?.(caller, name, value as never);
}

function validateKeys(
  caller: string,
  prefix: string,
  options: object,
  schema: Readonly<Record<string, OptionType>>,
): void {
  for (const [key, value] of Object.entries(options)) {
    if (!Object.hasOwn(schema, key)) {
      const cause = `unknown option "${prefix}${key}": ${formatChoices(key, Object.keys(schema))}`;
      throw new InputError(`${caller}: ${cause}`, undefined, {
        code: "unknown-option",
        value: key,
      });
    }
    if (value !== undefined) validateArgument(caller, prefix + key, value, schema[key]);
  }
}

function createTypeError(
  caller: string,
  name: string,
  value: unknown,
  expected: string,
): InputError {
  const cause = `\`${name}\` must be ${expected}: received ${formatValue(value)}`;
  return new InputError(`${caller}: ${cause}`, undefined, { code: "invalid-option", value: name });
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value) &&
    !(value instanceof Promise);
}

function isInRange(value: unknown, min: number, max: number): boolean {
  return typeof value === "number" && value >= min && value <= max;
}

function formatRange(min: number, max: number): string {
  if (min === -Infinity) return max === Infinity ? "" : ` up to ${max}`;
  return max === Infinity ? ` of at least ${min}` : ` from ${min} to ${max}`;
}

function formatValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 60));
  if (typeof value === "function") return "a function";
  if (value instanceof Promise) return "a promise (is `await` missing?)";
  if (Array.isArray(value)) return "an array";
  return isObject(value) ? "an object" : String(value);
}
