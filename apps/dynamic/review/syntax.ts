import type { LanguageFn } from "highlight.js";
import { loader } from "../parts/on-demand.tsx";
import { splitLines } from "./markup.ts";

/** By the names and file extensions that each goes by. */
const grammars: Record<string, () => Promise<{ default: LanguageFn }>> = {
  "bash sh zsh shell console": () => import("highlight.js/lib/languages/bash"),
  "c h": () => import("highlight.js/lib/languages/c"),
  "cpp cc cxx hpp hh": () => import("highlight.js/lib/languages/cpp"),
  "csharp cs": () => import("highlight.js/lib/languages/csharp"),
  css: () => import("highlight.js/lib/languages/css"),
  dart: () => import("highlight.js/lib/languages/dart"),
  "diff patch": () => import("highlight.js/lib/languages/diff"),
  "dockerfile docker": () => import("highlight.js/lib/languages/dockerfile"),
  "elixir ex exs": () => import("highlight.js/lib/languages/elixir"),
  "go golang": () => import("highlight.js/lib/languages/go"),
  "graphql gql": () => import("highlight.js/lib/languages/graphql"),
  "haskell hs": () => import("highlight.js/lib/languages/haskell"),
  "ini toml cfg conf env": () => import("highlight.js/lib/languages/ini"),
  java: () => import("highlight.js/lib/languages/java"),
  "javascript js jsx mjs cjs": () => import("highlight.js/lib/languages/javascript"),
  "json jsonc jsonl": () => import("highlight.js/lib/languages/json"),
  "kotlin kt kts": () => import("highlight.js/lib/languages/kotlin"),
  lua: () => import("highlight.js/lib/languages/lua"),
  "makefile mk make": () => import("highlight.js/lib/languages/makefile"),
  "markdown md": () => import("highlight.js/lib/languages/markdown"),
  "objectivec m mm objc": () => import("highlight.js/lib/languages/objectivec"),
  "perl pl": () => import("highlight.js/lib/languages/perl"),
  php: () => import("highlight.js/lib/languages/php"),
  "powershell ps1": () => import("highlight.js/lib/languages/powershell"),
  "protobuf proto": () => import("highlight.js/lib/languages/protobuf"),
  "python py pyi": () => import("highlight.js/lib/languages/python"),
  r: () => import("highlight.js/lib/languages/r"),
  "ruby rb gemfile": () => import("highlight.js/lib/languages/ruby"),
  "rust rs": () => import("highlight.js/lib/languages/rust"),
  scala: () => import("highlight.js/lib/languages/scala"),
  scss: () => import("highlight.js/lib/languages/scss"),
  sql: () => import("highlight.js/lib/languages/sql"),
  swift: () => import("highlight.js/lib/languages/swift"),
  "typescript ts tsx mts cts": () => import("highlight.js/lib/languages/typescript"),
  "xml html svg vue svelte": () => import("highlight.js/lib/languages/xml"),
  "yaml yml": () => import("highlight.js/lib/languages/yaml"),
};

/** Gives each line of a text as HTML. */
export type Painter = (text: string) => string[];

const painters = new Map(
  Object.entries(grammars).flatMap(([names, load]) => {
    const [language = "", ...others] = names.split(" ");
    const painter = loader<Painter>(async () => {
      const [{ default: highlighter }, grammar] = await Promise.all([import("highlight.js/lib/core"), load()]);
      highlighter.registerLanguage(language, grammar.default);
      return (text) => splitLines(highlighter.highlight(text, { language, ignoreIllegals: true }).value);
    });
    return [language, ...others].map((name) => [name, painter] as const);
  }),
);

/** The painter for a language or a path, once it has loaded. Whoever asked is then redrawn. */
export const painterFor = (name: string): Painter | undefined =>
  painters.get(name.toLowerCase().split(/[./]/).at(-1) ?? "")?.();
