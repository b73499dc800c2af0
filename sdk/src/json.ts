declare global {
  interface JSON {
    rawJSON?(text: string): unknown;
  }
}

/** A number that calculates as usual, but prints and serialises as it was written. */
class WrittenNumber extends Number {
  readonly #digits: string;

  constructor(digits: string) {
    super(digits);
    this.#digits = digits;
  }

  override toString(): string {
    return this.#digits;
  }

  toJSON(): unknown {
    return JSON.rawJSON?.(this.#digits) ?? this.#digits;
  }
}

export const isNumber = (value: unknown): value is number => typeof value === "number" || value instanceof Number;

/** Which numbers keep their digits. `likely` spares a text that has none the slow parse. */
export interface Exactness {
  likely: RegExp;
  keeps(value: number, digits: string): boolean;
}

/** For custom apps, which expect plain numbers wherever one will do. */
export const largeIntegers: Exactness = {
  likely: /[:,[]\s*-?\d{16}/,
  keeps: (value, digits) => !Number.isSafeInteger(value) && /^-?\d+$/.test(digits),
};

/** For the built-in page, on which 1.50 stays 1.50. */
export const allDigits: Exactness = {
  likely: /[:,[]\s*(?:-?(?:[\d.]{16}|\d+\.\d*0(?!\d)|[\d.]+[eE]|0\.0{6})|-0(?![.\d]))/,
  keeps: (value, digits) => String(value) !== digits,
};

export function parse<T>(text: string, exactness: Exactness): T {
  if (!exactness.likely.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
    typeof value === "number" && context?.source && exactness.keeps(value, context.source)
      ? new WrittenNumber(context.source)
      : value,
  );
}

/** Half an emoji, left by a cut, is not valid JSON text; the rest of the answer still is. */
export const stringify = (value: unknown): string =>
  JSON.stringify(value, (_key, member: unknown) => (typeof member === "string" ? member.toWellFormed() : member));
