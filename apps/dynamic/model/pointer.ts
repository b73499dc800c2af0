/** The value at a JSON pointer that the server made, whose tokens need no escaping but a page's key. */
export function at<T>(root: unknown, pointer: string): T | undefined {
  let node = root;
  for (const token of pointer.split("/").slice(1)) {
    node = (node as Record<string, unknown> | undefined)?.[token.replaceAll("~1", "/").replaceAll("~0", "~")];
  }
  return node as T | undefined;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** A value as text, with a number's digits as they were written. */
export const textOf = (value: unknown): string =>
  isRecord(value) || Array.isArray(value) ? JSON.stringify(value) : String(value ?? "");
