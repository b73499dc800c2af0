import { onDemand } from "../parts/on-demand.tsx";
import { Text } from "../parts/text.tsx";
import type { SectionProps } from "./index.tsx";

const Document = onDemand(async () => (await import("../review/document.tsx")).Document);

export function TextSection({ section, pointer }: SectionProps<"text">) {
  const { content, format, file, path } = section;
  if (file || (content && (path || format === "markdown"))) return <Document section={section} pointer={pointer} />;
  return content ? <Text text={content} /> : null;
}
