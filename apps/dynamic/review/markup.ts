// Turns text into HTML. All of it is escaped here, or by the library that marks it up.

export type Range = [start: number, end: number];

const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

export const escapeText = (text: string): string => text.replace(/[&<>]/g, (character) => entities[character] ?? "");

/** A tag, the joiner or selector inside an emoji, or a character that shows as nothing or reorders its line. */
const hidden =
  /<[^>]*>|(?<=\p{Extended_Pictographic})(?:\uFE0F?\u200D(?=\p{Extended_Pictographic})|\uFE0F)|((?![\t\n])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])/gu;

export const revealHidden = (html: string): string =>
  html.replace(hidden, (match, character?: string) => {
    const code = character?.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    return code ? `<span class="invisible">U+${code}</span>` : match;
  });

/** Wraps ranges of the text of some HTML in an element, without crossing its tags. The ranges are in order. */
export function wrap(html: string, ranges: Range[], open: string, close: string): string {
  if (ranges.length === 0) return html;
  let [offset, next] = [0, 0];
  return html.replace(/<[^>]*>|&[^;]+;|[^<&]+/g, (piece) => {
    if (piece[0] === "<") return piece;
    const isEntity = piece[0] === "&";
    const [from, to] = [offset, offset + (isEntity ? 1 : piece.length)];
    const part = (start: number, end: number) =>
      isEntity && start < end ? piece : piece.slice(start - from, end - from);
    let result = "";
    for (let range = ranges[next]; range && range[0] < to; range = ranges[++next]) {
      const [start, end] = [Math.max(range[0], offset), Math.min(range[1], to)];
      result += part(offset, start) + open + part(start, end) + close;
      offset = end;
      if (range[1] > to) break;
    }
    result += part(offset, to);
    offset = to;
    return result;
  });
}

/** Cuts HTML at its line ends, closing and reopening the spans that cross them. */
export function splitLines(html: string): string[] {
  const open: string[] = [];
  return html.split("\n").map((line) => {
    const before = open.join("");
    for (const [tag] of line.matchAll(/<[^>]*>/g)) {
      if (tag[1] === "/") open.pop();
      else open.push(tag);
    }
    return before + line + "</span>".repeat(open.length);
  });
}

export const searchPattern = (query: string): RegExp => new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "gi");

export function markMatches(html: string, query: string): string {
  if (!query) return html;
  const characters: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };
  const text = html.replace(/<[^>]*>|&[^;]+;/g, (piece) => characters[piece] ?? "");
  const ranges = [...text.matchAll(searchPattern(query))].map(
    ({ index, 0: match }): Range => [index, index + match.length],
  );
  return wrap(html, ranges, "<mark>", "</mark>");
}
