import { useMemo } from "preact/hooks";
import { asText, useContent } from "../model/content.ts";
import { Pending } from "../parts/pending.tsx";
import type { SectionProps } from "../sections/index.tsx";
import type { Entry } from "./sheet.ts";
import { Review } from "./view.tsx";

type Props = SectionProps<"code" | "text"> & Pick<Entry, "language" | "toBlocks">;

/** One text, from the state or from a file. */
export function TextView({ section, pointer, language, toBlocks }: Props) {
  const { value, digest = "", problem } = useContent(pointer, asText);
  const text = section.file ? value : (section.content ?? "");
  const path = section.path ?? section.file ?? "";
  const entries = useMemo<Entry[]>(
    () => [{ path, status: "shown", added: 0, removed: 0, text, digest: digest || (text ?? ""), language, toBlocks }],
    [path, text, language, toBlocks],
  );
  if (text === undefined) return <Pending problem={problem} />;
  return <Review entries={entries} origin={section.id ?? pointer} unnamed={section.id ?? section.title ?? pointer} />;
}
