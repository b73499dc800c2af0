// Collects the licences of the npm packages that end up in the bundle.
import { readdirSync, readFileSync } from "node:fs";
import type { Metafile } from "esbuild";

export function bundleNotices(metafiles: Metafile[]): string {
  const folders = metafiles
    .flatMap((metafile) => Object.values(metafile.outputs))
    .flatMap((output) => Object.keys(output.inputs))
    .flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []);
  return [...new Set(folders)]
    .sort()
    .map(noticeOf)
    .join(`\n${"-".repeat(72)}\n\n`);
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .sort()
    .map((file) => readFileSync(`${folder}/${file}`, "utf8").replaceAll("\r\n", "\n").trim());
  if (texts.length === 0 && !license) throw new Error(`${name} has no licence`);
  return `${name} ${version}${license ? ` (${license})` : ""}\n\n${texts.join("\n\n")}\n`;
}
