import { signal } from "@preact/signals";
import type { ComponentType, VNode } from "preact";
import { useHold } from "../model/content.ts";
import { Pending } from "./pending.tsx";

const retryInterval = 1000;

/** Returns a function that gives a module once it has loaded, and redraws whoever asked. */
export function loader<T>(load: () => Promise<T>): () => T | undefined {
  const loaded = signal<T | undefined>(undefined);
  let started = false;
  const start = () =>
    load().then(
      (value) => (loaded.value = value),
      () => setTimeout(start, retryInterval),
    );
  return () => {
    if (!started) void start();
    started = true;
    return loaded.value;
  };
}

/** A component whose code loads when it is first drawn. */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): (props: Props) => VNode {
  const get = loader(load);
  return (props) => {
    const Loaded = get();
    useHold(!Loaded);
    return Loaded ? <Loaded {...props} /> : <Pending />;
  };
}

/** Applies a *.lazy.css file. The content security policy allows no style element. */
export function adoptStyles(css: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}
