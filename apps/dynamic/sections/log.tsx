import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Line } from "../log/line.tsx";
import styles from "../log/log.lazy.css";
import { Search } from "../log/search.tsx";
import { inFile, inState } from "../log/source.ts";
import { useLogWindow } from "../log/window.ts";
import { t } from "../log/words.ts";
import { useHold } from "../model/content.ts";
import { usePage } from "../model/page.ts";
import { adoptStyles } from "../parts/on-demand.tsx";
import { Pending } from "../parts/pending.tsx";
import { useVirtualRows } from "../parts/virtual.ts";
import type { SectionProps } from "./index.tsx";

adoptStyles(styles);

const rowHeight = 20;
/** Lines are fetched three blocks at a time, so that scrolling seldom waits. */
const block = 200;
const longestWithoutSearch = 12;

export function LogSection(props: SectionProps<"log">) {
  const { problem, digest } = usePage().offer.value.contents[props.pointer] ?? {};
  return problem ? <Pending problem={problem} /> : <Log key={digest} {...props} />;
}

function Log({ section, pointer }: SectionProps<"log">) {
  const page = usePage();
  const source = useMemo(
    () => (section.file ? inFile(page, pointer) : inState(section.lines ?? [])),
    [section.file, section.lines, pointer],
  );
  const follows = section.autoScroll !== false;
  const [atEnd, setAtEnd] = useState(follows);
  const [firstWanted, wantFrom] = useState(0);
  const [sought, seek] = useState("");
  const [found, setFound] = useState(-1);

  const from = atEnd && follows ? -1 : Math.max(0, (Math.floor(firstWanted / block) - 1) * block);
  const window = useLogWindow({ source, size: page.progress.value.shown_size, from, count: 3 * block });
  useHold(!window);
  const total = window?.total ?? 0;
  const count = Math.min(total, Number(section.maxLines ?? total));
  const skipped = total - count;
  const virtual = useVirtualRows(count, rowHeight);
  useLayoutEffect(() => wantFrom(skipped + virtual.first), [skipped, virtual.first]);
  useLayoutEffect(
    () => void (atEnd && follows && virtual.scrollToRow(Number.MAX_SAFE_INTEGER / 1000)),
    [window, atEnd],
  );

  const scrolled = () => {
    const box = virtual.box.current;
    virtual.onScroll();
    if (box) setAtEnd(box.scrollHeight - box.scrollTop - box.clientHeight < rowHeight);
  };
  const show = (line: number) => {
    setAtEnd(false);
    setFound(line);
    virtual.scrollToRow(line - skipped);
  };
  const numbers = Array.from({ length: virtual.end - virtual.first }, (_, offset) => skipped + virtual.first + offset);
  return (
    <>
      {total > longestWithoutSearch || skipped > 0 ? (
        <div class="item-tools">
          <span class="count">{t(skipped > 0 ? "lastLines" : "lines", { shown: count, total })}</span>
          <Search source={source} firstLine={skipped} total={total} sought={sought} seek={seek} show={show} />
          <button type="button" class="button" onClick={() => virtual.scrollToRow(count)}>
            {t("toEnd")}
          </button>
        </div>
      ) : null}
      {/* biome-ignore lint/a11y/useSemanticElements: a scrolling box must be reachable by keyboard, and is no landmark. */}
      <div
        class="log mono"
        role="group"
        aria-label={section.title ?? t("log")}
        aria-busy={!window}
        tabIndex={0}
        ref={virtual.box}
        onScroll={scrolled}
      >
        <div
          style={{
            paddingTop: `${virtual.above}px`,
            paddingBottom: `${virtual.below}px`,
            "--digits": String(String(total).length),
          }}
        >
          {numbers.map((number) => (
            <div key={number} data-number={number + 1} data-found={(sought && number === found) || undefined}>
              <Line text={window?.lines[number - window.from] ?? ""} sought={sought} />
            </div>
          ))}
        </div>
      </div>
    </>
  );
}
