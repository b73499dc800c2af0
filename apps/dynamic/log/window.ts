import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LogSource, Window } from "./source.ts";

const retryInterval = 500;

export interface Want {
  source: LogSource;
  /** Changes when the log has grown. */
  size: number;
  from: number;
  count: number;
}

/** Keeps one window of the log loaded. Requests go one at a time, and the latest wish wins. */
export function useLogWindow(want: Want): Window | undefined {
  const [window, setWindow] = useState<Window>();
  const queue = useRef<{ next?: Want; busy?: boolean; ended?: boolean }>({}).current;
  useLayoutEffect(() => () => void Object.assign(queue, { ended: true }), []);
  useLayoutEffect(() => {
    queue.next = want;
    if (queue.busy) return;
    queue.busy = true;
    void (async () => {
      for (let next = queue.next; next && !queue.ended; next = queue.next) {
        queue.next = undefined;
        try {
          setWindow(await next.source.read(next.from, next.count));
        } catch {
          queue.next ??= next;
          await new Promise((resolve) => setTimeout(resolve, retryInterval));
        }
      }
      queue.busy = false;
    })();
  }, [want.source, want.size, want.from, want.count]);
  return window;
}
