import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useHold } from "../model/content.ts";
import { Pending } from "../parts/pending.tsx";
import type { Block } from "./blocks.ts";
import { type Drawing, drawDiagram, isDark } from "./diagram.ts";
import { escapeText, markMatches, revealHidden } from "./markup.ts";
import type { Sheet } from "./sheet.ts";
import { painterFor } from "./syntax.ts";
import { t } from "./words.ts";

export function BlockView({ sheet, block, query }: { sheet: Sheet; block: Block; query: string }) {
  const { html, code, start, end } = block;
  if (html !== undefined)
    return <div class="markdown" dangerouslySetInnerHTML={{ __html: markMatches(html, query) }} />;
  const listing = <Listing {...(code ?? { text: sheet.quote("new", start, end) ?? "", language: "" })} query={query} />;
  return (
    <div class="markdown">
      {code?.language === "mermaid" ? <Diagram source={code.text} listing={listing} /> : listing}
    </div>
  );
}

function Listing({ text, language, query }: { text: string; language: string; query: string }) {
  const [name = "", ...rest] = language.split(/\s+/);
  const painter = painterFor(name);
  const html = useMemo(() => painter?.(text).join("\n") ?? escapeText(text), [painter, text]);
  return (
    <pre data-info={rest.length > 0 || !painter ? language || undefined : undefined}>
      <code dangerouslySetInnerHTML={{ __html: revealHidden(markMatches(html, query)) }} />
    </pre>
  );
}

function Diagram({ source, listing }: { source: string; listing: VNode }) {
  const [drawing, setDrawing] = useState<Drawing>();
  const dark = isDark.value;
  useHold(!drawing);
  useEffect(() => {
    let isWanted = true;
    void drawDiagram(source, dark).then((result) => isWanted && setDrawing(result));
    return () => {
      isWanted = false;
    };
  }, [source, dark]);
  if (!drawing) return <Pending />;
  return (
    <figure class="diagram">
      {drawing.image ? (
        <img src={drawing.image} alt={t("diagram")} width={drawing.width} />
      ) : (
        <Pending problem={drawing.problem} />
      )}
      {/* A Mermaid comment draws nothing, so a source that has one starts open. */}
      <details open={!drawing.image || source.includes("%%")}>
        <summary>{t("source")}</summary>
        {listing}
      </details>
    </figure>
  );
}
