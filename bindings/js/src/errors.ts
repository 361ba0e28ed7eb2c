import * as raw from "./raw.js";

type Stripped<Name> = Name extends `TV_ERROR_${infer Code}` ? Code : never;
/** A status of the C API without its prefix, such as "DAMAGED". */
export type ErrorCode = Stripped<keyof typeof raw>;

/** A call that failed. It has changed nothing. */
export class TilevaultError extends Error {
  override readonly name = "TilevaultError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Gives undefined in place of the error with this code. */
export function unless<T>(code: ErrorCode, call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (error instanceof TilevaultError && error.code === code) return undefined;
    throw error;
  }
}

/** The number of a choice, such as a level. Plain JavaScript can pass any text, so it is checked. */
export function numberOf<Name extends string>(choices: readonly Name[], name: Name, first = 0): number {
  if (!choices.includes(name)) throw new TypeError(`${JSON.stringify(name)} is none of ${choices.join(", ")}`);
  return first + choices.indexOf(name);
}
