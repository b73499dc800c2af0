import { useLayoutEffect, useState } from "preact/hooks";
import { type Page, usePage } from "./page.ts";

/** Holds back consent for as long as part of the question is not on the page yet. */
export function useHold(active: boolean): void {
  const page = usePage() as Page | undefined;
  useLayoutEffect(() => {
    if (!active || !page) return;
    page.unseen.value = page.unseen.peek() + 1;
    return () => {
      page.unseen.value = page.unseen.peek() - 1;
    };
  }, [active, page]);
}

export interface Loaded<T> {
  /** The latest content that arrived. It stays while its successor loads. */
  value?: T;
  /** The digest that `value` has. */
  digest?: string;
  /** Why there is nothing to show. */
  problem?: string;
}

const retryInterval = 500;

/** Fetches what is behind a section, and again whenever it changes. With no such source it gives nothing. */
export function useContent<T>(pointer: string, read: (response: Response) => Promise<T>): Loaded<T> {
  const page = usePage();
  const { digest, problem } = page.offer.value.contents[pointer] ?? {};
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  const wanted = digest !== undefined && !problem;
  useHold(wanted && loaded.digest !== digest);

  useLayoutEffect(() => {
    if (!wanted) return;
    const life = new AbortController();
    const load = async () => {
      try {
        const response = await page.fetchContent(pointer, {}, life.signal);
        if (!response.ok && response.status !== 400) throw new Error(response.statusText);
        const result = response.ok
          ? { value: await read(response) }
          : { problem: (await response.json()).error.message };
        if (!life.signal.aborted) setLoaded({ ...result, digest });
      } catch {
        // The server is away, or the content has changed and a new digest is on its way.
        setTimeout(() => life.signal.aborted || load(), retryInterval);
      }
    };
    void load();
    return () => life.abort();
  }, [pointer, digest, wanted]);

  if (problem) return { problem };
  return wanted ? loaded : {};
}

export const asText = (response: Response): Promise<string> => response.text();
export const asJSON = <T>(response: Response): Promise<T> => response.json();
