import { useEffect, useState } from "preact/hooks";
import { isEnter } from "../question/keys.ts";
import { t as common } from "../words/index.ts";
import type { LogSource } from "./source.ts";
import { t } from "./words.ts";

interface Props {
  source: LogSource;
  firstLine: number;
  total: number;
  sought: string;
  seek(text: string): void;
  show(line: number): void;
}

const typingPause = 120;
/** The server stops counting here. */
const mostMatches = 10_000;

export function Search({ source, firstLine, total, sought, seek, show }: Props) {
  const [found, setFound] = useState<{ matches: number[]; at: number; total: number }>();
  const go = (matches: number[], at: number) => {
    const wrapped = (at + matches.length) % matches.length;
    setFound({ matches, at: wrapped, total });
    if (matches.length > 0) show(matches[wrapped] ?? 0);
  };
  const move = async (by: number) => {
    const matches = found?.total === total ? found.matches : await source.find(sought, firstLine).catch(() => []);
    go(matches, (found?.at || 0) + by);
  };
  useEffect(() => {
    setFound(undefined);
    let current = true;
    const timer = sought
      ? setTimeout(
          () =>
            source.find(sought, firstLine).then(
              (matches) => current && go(matches, 0),
              () => {},
            ),
          typingPause,
        )
      : undefined;
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [sought]);

  const count = found?.matches.length ?? 0;
  return (
    <>
      <input
        type="search"
        class="control filter"
        aria-label={t("search")}
        placeholder={t("search")}
        value={sought}
        onInput={(event) => seek(event.currentTarget.value)}
        onKeyDown={(event) =>
          isEnter(event) && sought && !event.ctrlKey && !event.metaKey && move(event.shiftKey ? -1 : 1)
        }
      />
      <span class="count" role="status">
        {found &&
          (count > 0
            ? t("match", { at: found.at + 1, count: count === mostMatches ? `${count.toLocaleString()}+` : count })
            : common("noMatch"))}
      </span>
      {count > 1 && (
        <div class="buttons">
          <button type="button" class="button" aria-label={t("previous")} onClick={() => move(-1)}>
            ↑
          </button>
          <button type="button" class="button" aria-label={t("next")} onClick={() => move(1)}>
            ↓
          </button>
        </div>
      )}
    </>
  );
}
