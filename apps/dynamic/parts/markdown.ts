import MarkdownIt from "markdown-it";
import styles from "./markdown.lazy.css";
import { adoptStyles } from "./on-demand.tsx";

adoptStyles(styles);

// With html off, a tag in the source is text like any other.
export const markdown = new MarkdownIt({ html: false, linkify: true });
const { escapeHtml } = markdown.utils;
const external = 'target="_blank" rel="noopener noreferrer"';

// Names such as plan.md and run.sh are also domains.
markdown.linkify.set({ fuzzyLink: false });

// Loading an image would tell its host what the person is reading.
markdown.renderer.rules.image = (tokens, index) => {
  const source = escapeHtml(String(tokens[index]?.attrGet("src") ?? ""));
  return `<a href="${source}" ${external}>${escapeHtml(tokens[index]?.content ?? "") || source}</a>`;
};

markdown.core.ruler.push("task_lists", ({ tokens, Token }) => {
  for (const [index, token] of tokens.entries()) {
    const [first] = token.children ?? [];
    const box = tokens[index - 2]?.type === "list_item_open" && /^\[([ xX])\] /.exec(first?.content ?? "");
    if (!box || first?.type !== "text") continue;
    const [open, close] = [new Token("html_inline", "", 0), new Token("html_inline", "", 0)];
    open.content = `<label><input type="checkbox" disabled${box[1] === " " ? "" : " checked"}>`;
    close.content = "</label>";
    first.content = first.content.slice(box[0].length);
    token.children = [open, ...(token.children ?? []), close];
    tokens[index - 2]?.attrSet("class", "task");
  }
});

// A link's title shows only under a pointer, and a link with no text not at all.
markdown.core.ruler.push("show_titles", ({ tokens, Token }) => {
  for (const block of tokens) {
    block.children &&= block.children.flatMap((token, index, all) => {
      const isEmpty = token.type === "link_open" && all[index + 1]?.type === "link_close";
      const unseen = [isEmpty && token.attrGet("href"), token.attrGet("title")].filter(Boolean).join(" ");
      return unseen ? [Object.assign(new Token("text", "", 0), { content: `(${unseen}) ` }), token] : [token];
    });
  }
});

markdown.core.ruler.push("fit_the_page", ({ tokens }) => {
  let level = 1;
  for (const token of tokens.flatMap((block) => [block, ...(block.children ?? [])])) {
    if (token.type === "link_open") {
      token.attrSet("target", "_blank");
      token.attrSet("rel", "noopener noreferrer");
    } else if (token.type === "heading_open") {
      // The page's title is the one first-level heading, and no level may be skipped.
      level = Math.min(Number(token.tag[1]) + 1, level + 1);
      token.attrSet("aria-level", String(level));
    } else if (token.type === "table_open") {
      token.attrSet("tabindex", "0");
    }
    // The content security policy drops style attributes.
    const align = String(token.attrGet("style") ?? "").split(":")[1];
    if (align) token.attrs = [["class", `align-${align}`]];
  }
});

export const render = (source: string): string => markdown.render(source);
