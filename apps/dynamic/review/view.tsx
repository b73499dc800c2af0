import { effect } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { usePage } from "../model/page.ts";
import { adoptStyles } from "../parts/on-demand.tsx";
import codeStyles from "./code.lazy.css";
import { Files } from "./file.tsx";
import { helping, KeyHelp, listen } from "./keys.tsx";
import { readingLine } from "./near.tsx";
import type { Entry } from "./sheet.ts";
import { Toolbar } from "./toolbar.tsx";
import { FileTree } from "./tree.tsx";
import viewStyles from "./view.lazy.css";
import { Viewer } from "./viewer.ts";

adoptStyles(viewStyles + codeStyles);

/** Files to read and comment on. `origin` tells this view from the others on the page. */
export function Review({ entries, origin, unnamed }: { entries: Entry[]; origin: string; unnamed: string }) {
  const page = usePage();
  const element = useRef<HTMLDivElement>(null);
  const viewer = useMemo(() => new Viewer(page, origin), [page, origin]);
  useMemo(() => viewer.show(entries, unnamed), [viewer, entries, unnamed]);

  useLayoutEffect(() => {
    const { views } = page.comments;
    const stopListening = listen(viewer, element.current as HTMLElement);
    views.value = [...views.peek(), viewer];
    return () => {
      stopListening();
      views.value = views.peek().filter((view) => view !== viewer);
    };
  }, [viewer]);

  // A :has() rule would do this too, but would restyle the whole section for each row that is drawn.
  useLayoutEffect(() => {
    const parent = element.current?.parentElement;
    parent?.toggleAttribute("data-holds-files", viewer.named);
    return () => parent?.removeAttribute("data-holds-files");
  }, [viewer.named]);

  // What is sent must name the lines that the person now sees.
  useLayoutEffect(
    () =>
      effect(() => {
        const { comments } = viewer.page;
        for (const { id, start_line, end_line, outdated } of [...viewer.placed.value.values()].flat()) {
          const draft = comments.drafts.peek().find((note) => note.id === id);
          if (draft && (draft.start_line !== start_line || draft.outdated !== outdated))
            comments.change(id, { start_line, end_line, outdated });
        }
      }),
    [viewer],
  );

  useLayoutEffect(() => {
    const noteReading = () => {
      const files = [...(element.current?.querySelectorAll(".file") ?? [])];
      const top = files.find((file) => file.getBoundingClientRect().bottom > readingLine);
      if (top) viewer.reading.value = viewer.sheets.peek()[Number(top.getAttribute("data-index"))];
    };
    // After a jump, the file has yet to be drawn.
    let timer: ReturnType<typeof setTimeout> | undefined;
    const onScroll = () => {
      clearTimeout(timer);
      timer = setTimeout(noteReading, 100);
    };
    addEventListener("scroll", onScroll);
    return () => removeEventListener("scroll", onScroll);
  }, [viewer]);

  const sheets = viewer.sheets.value;
  return (
    <div class="review" ref={element} data-named={viewer.named || undefined}>
      {viewer.named && <Toolbar viewer={viewer} />}
      {sheets.length > 1 && <FileTree viewer={viewer} />}
      <Files viewer={viewer} />
      {helping.value === viewer && <KeyHelp />}
    </div>
  );
}
