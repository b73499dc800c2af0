import type { SectionProps } from "../sections/index.tsx";
import { toBlocks } from "./blocks.ts";
import { TextView } from "./text-view.tsx";

/** A text section that takes comments: on its blocks if it is Markdown, else on its lines. */
export function Document({ section, pointer }: SectionProps<"text">) {
  const isMarkdown = section.format ? section.format === "markdown" : /\.(md|markdown)$/i.test(section.file ?? "");
  return isMarkdown ? (
    <TextView section={section} pointer={pointer} language="markdown" toBlocks={toBlocks} />
  ) : (
    <TextView section={section} pointer={pointer} language="text" />
  );
}
