/** A position in an input: a file, and a line or row of it, counted from 1. */
export interface SourceLocation {
  file: string;
  line?: number;
}

/** The machine-readable part of an `InputError`. */
export interface InputErrorDetails {
  /** The kind of error, in kebab case, such as `unknown-option`. The default is `invalid-input`. */
  code?: string;
  /** The name or value that the error is about. */
  value?: string;
}

/** An error in a user's text, file or option, as opposed to a bug in the program. */
export class InputError extends Error {
  override name = "InputError";
  /** The kind of error. Match on this, not on the message. */
  readonly code: string;
  /** The name or value that the error is about, if its `code` has one. */
  readonly value: string | undefined;

  /**
   * @param reason The message without the location.
   * @param place The file and line, which start the message.
   * @param details The error's `code` and `value`.
   */
  constructor(
    readonly reason: string,
    readonly place?: SourceLocation,
    { code = "invalid-input", value }: InputErrorDetails = {},
  ) {
    const line = place?.line === undefined ? "" : `:${place.line}`;
    super(place ? `${place.file}${line}: ${reason}` : reason);
    this.code = code;
    this.value = value;
  }
}
