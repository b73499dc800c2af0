// Turns the JSON Schema into the TypeScript types of the state.
import { compile, type JSONSchema } from "json-schema-to-typescript";
import { type Schema, sectionTypes } from "./schema.ts";

export async function schemaTypes(source: Schema): Promise<string> {
  const schema = structuredClone(source);
  const definitions = schema.definitions ?? {};
  const { allOf: _, ...base } = definitions.section ?? {};
  definitions.sectionBase = base;
  // TypeScript narrows a union by `type`, where the schema dispatches with if and then.
  definitions.section = { title: "Section", oneOf: [] };
  for (const type of sectionTypes(source)) {
    const own = definitions[`${type}Section`] ?? {};
    Object.assign(own, {
      type: "object",
      required: ["type", ...(own.required ?? [])],
      properties: { ...base.properties, ...own.properties, type: { const: type } },
    });
    definitions.section.oneOf?.push({ $ref: `#/definitions/${type}Section` });
  }
  loosenUntyped(schema);
  const types = await compile(schema as JSONSchema, "State", {
    bannerComment: "// Generated from contract/state/schema.json by scripts/build.sh. Do not edit.",
    additionalProperties: false,
    unreachableDefinitions: true,
    ignoreMinAndMaxItems: true,
  });
  const consent = definitions.action?.properties?.type?.["x-consent"];
  return `${types.replace(/^ \*\n \* This interface was referenced.*\n.*\n/gm, "")}
export const consentTypes: readonly string[] = ${JSON.stringify(consent)};
`;
}

/** A property with a description alone takes any value; the generator would make it an object. */
function loosenUntyped(node: Schema): void {
  for (const child of Object.values({ ...node.definitions, ...node.properties })) {
    if (Object.keys(child).join() === "description") Object.assign(child, { tsType: "unknown" });
    loosenUntyped(child);
  }
}
