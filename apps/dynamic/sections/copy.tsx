import type { RefObject } from "preact";
import { useState } from "preact/hooks";
import { type Page, usePage } from "../model/page.ts";
import { t } from "../words/index.ts";
import type { SectionProps } from "./index.tsx";

/** A section's source where it has one, since a long one is only partly drawn. */
async function sourceOf(page: Page, { section, pointer }: SectionProps): Promise<string | undefined> {
  if ("file" in section && section.file && section.type !== "image")
    return (await page.fetchContent(pointer, { source: "1" })).text();
  if ("content" in section) return section.content;
  if (section.type === "log") return section.lines?.join("\n");
  return section.type === "table" ? JSON.stringify(section.rows, null, 2) : undefined;
}

export function CopyButton({ card, ...props }: SectionProps & { card: RefObject<HTMLElement | null> }) {
  const page = usePage();
  const [said, say] = useState("");
  const copy = async () => {
    const drawn = [...(card.current?.querySelectorAll<HTMLElement>(":scope > :not(h2, .buttons)") ?? [])];
    // biome-ignore lint/performance/useDomNodeTextContent: the copy should have the line breaks that the person sees.
    const asDrawn = drawn.map((part) => part.innerText).join("\n");
    await navigator.clipboard.writeText((await sourceOf(page, props)) ?? asDrawn);
  };
  return (
    <div class="buttons">
      <button
        type="button"
        class="button"
        onBlur={() => say("")}
        onClick={() =>
          copy().then(
            () => say(t("copied")),
            (error) => say(String(error)),
          )
        }
      >
        {t("copy")}
      </button>
      <span class="help" role="status">
        {said}
      </span>
    </div>
  );
}
