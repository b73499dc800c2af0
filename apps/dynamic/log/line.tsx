import Anser from "anser";

/** Only foregrounds are coloured, and in the theme's own tones, so that no code can make text invisible. */
const tones: [RegExp, string][] = [
  [/red/, "danger"],
  [/green/, "success"],
  [/yellow/, "warning"],
  [/blue|cyan|magenta/, "accent"],
  [/black/, "quiet"],
];

/** One line, with its ANSI colours and with what is sought marked. */
export function Line({ text, sought }: { text: string; sought: string }) {
  // A terminal leaves only the last pass of a progress bar.
  const visible = text.replace(/\r+$/, "").split("\r").at(-1) ?? "";
  const pattern =
    sought &&
    new RegExp(`(${sought.replace(/[^\p{L}\p{N}\s]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`)})`, "iu");
  return (
    <span>
      {Anser.ansiToJson(visible, { use_classes: true, remove_empty: true }).map(({ content, fg, decorations }) => (
        <span
          data-tone={tones.find(([name]) => name.test(fg ?? ""))?.[1]}
          data-bold={decorations.includes("bold") || undefined}
        >
          {pattern ? content.split(pattern).map((part, index) => (index % 2 ? <mark>{part}</mark> : part)) : content}
        </span>
      ))}
    </span>
  );
}
