import { readFileSync } from "node:fs";

/** As much of JSON Schema as the generators read. */
export interface Schema {
  title?: string;
  description?: string;
  type?: string | string[];
  const?: string;
  enum?: string[];
  $ref?: string;
  required?: string[];
  items?: Schema;
  additionalProperties?: Schema;
  properties?: Record<string, Schema>;
  definitions?: Record<string, Schema>;
  allOf?: Schema[];
  oneOf?: Schema[];
  examples?: unknown[];
  "x-consent"?: string[];
}

export const readSchema = (): Schema => JSON.parse(readFileSync("contract/state/schema.json", "utf8"));

export const sectionTypes = (schema: Schema): string[] => schema.definitions?.sectionType?.enum ?? [];
