import { markdown } from "../parts/markdown.ts";
import { revealHidden } from "./markup.ts";

/** The smallest part of a document that takes a comment. With no `html`, its source is shown. */
export interface Block {
  start: number;
  end: number;
  html?: string;
  /** The element that it is, such as h2 or li. */
  tag?: string;
  /** Set for fenced code. */
  code?: { text: string; language: string };
}

type Token = ReturnType<typeof markdown.parse>[number];

/** Cuts Markdown into blocks that cover every line with anything on it. */
export function toBlocks(source: string): Block[] {
  // A lone carriage return ends a line for the parser, but not for an editor or for git.
  const lines = source.split(/\r?\n/).map((line) => line.replaceAll("\r", "␍"));
  const blocks: Block[] = [];
  let done = 0;
  const add = (from: number, to: number, content: Partial<Block> = {}) => {
    let [start, end] = [from, to];
    while (start < end && !lines[start]?.trim()) start++;
    while (start < end && !lines[end - 1]?.trim()) end--;
    if (start < end) blocks.push({ start: start + 1, end, ...content });
    done = to;
  };
  const addTokens = (tokens: Token[], [from, to]: number[]) => {
    if (from === undefined || to === undefined) return;
    // Link definitions leave no token.
    add(done, from);
    add(from, to, dropsText(tokens, lines.slice(from, to)) ? {} : contentOf(tokens));
  };
  for (const tokens of split(markdown.parse(lines.join("\n"), {}), 0)) {
    const [open, close] = [tokens[0] as Token, tokens.at(-1) as Token];
    if (!open.type.endsWith("list_open")) {
      addTokens(tokens, open.map ?? []);
      continue;
    }
    const first = Number(open.attrGet("start") ?? 1);
    for (const [index, item] of split(tokens.slice(1, -1), 1).entries()) {
      if (open.tag === "ol") open.attrSet("start", String(first + index));
      addTokens([open, ...item, close], item[0]?.map ?? []);
    }
  }
  add(done, lines.length);
  return blocks;
}

/** Groups tokens into the elements at one level. */
function split(tokens: Token[], level: number): Token[][] {
  const groups: Token[][] = [];
  for (const token of tokens) {
    if (token.level === level && token.nesting >= 0) groups.push([]);
    groups.at(-1)?.push(token);
  }
  return groups;
}

function contentOf(tokens: Token[]): Partial<Block> {
  const [first] = tokens;
  if (first?.type === "fence") return { code: { text: first.content, language: first.info.trim() } };
  return {
    tag: first?.type.endsWith("list_open") ? "li" : first?.tag,
    html: revealHidden(markdown.renderer.render(tokens, markdown.options, {})),
  };
}

const wordsOf = (text: string) => text.match(/\p{L}+/gu) ?? [];

/** The parser silently drops a table's extra cells and a link definition inside a quote or a list. */
function dropsText(tokens: Token[], lines: string[]): boolean {
  const kept = new Set(tokens.flatMap(({ content, info }) => wordsOf(`${content} ${info}`)));
  return wordsOf(lines.join("\n")).some((word) => !kept.has(word));
}
