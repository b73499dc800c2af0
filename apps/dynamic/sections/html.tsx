import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Mockup } from "../../frames/mockup.ts";
import { asText, useContent, useHold } from "../model/content.ts";
import { adoptStyles } from "../parts/on-demand.tsx";
import { Pending } from "../parts/pending.tsx";
import { Text } from "../parts/text.tsx";
import styles from "../visuals/html.lazy.css";
import { Fold, Nothing, Switch, Toggle } from "../visuals/parts.tsx";
import { useWidth } from "../visuals/width.ts";
import { t } from "../visuals/words.ts";
import type { SectionProps } from "./index.tsx";

adoptStyles(styles);

const devices = ["desktop", "phone"] as const;
const widths = { desktop: 1024, phone: 390 };

export function HtmlSection({ section, pointer }: SectionProps<"html">) {
  const file = useContent(pointer, asText);
  const html = section.file ? file.value : (section.content ?? "");
  if (html === undefined) return <Pending problem={file.problem} />;
  if (html === "") return <Nothing />;
  return (
    <>
      <Preview html={html} title={section.title || t("mockup")} height={Number(section.height ?? 420)} />
      <Fold label={t("source")}>
        <Text text={html} class="mono" />
      </Fold>
    </>
  );
}

function Preview({ html, title, height }: { html: string; title: string; height: number }) {
  const [device, setDevice] = useState<(typeof devices)[number]>(innerWidth <= 640 ? "phone" : "desktop");
  // Leave to run scripts is given for one content, and ends with it.
  const [allowed, setAllowed] = useState<string>();
  const scripts = allowed === html;
  useLayoutEffect(() => setAllowed(undefined), [html]);

  const frame = useRef<HTMLIFrameElement>(null);
  const [loads, setLoads] = useState(0);
  useHold(loads === 0);
  useLayoutEffect(() => {
    // The frame's origin is opaque, so it cannot be named.
    if (loads > 0) frame.current?.contentWindow?.postMessage({ html, scripts, title } satisfies Mockup, "*");
  }, [html, scripts, loads]);

  // The frame has the device's width, for the mock-up's media queries, and is scaled to fit.
  const [box, room] = useWidth();
  const width = device === "desktop" ? Math.max(room, widths.desktop) : widths.phone;
  const scale = Math.min(1, room / width) || 1;
  return (
    <>
      <div class="visual-tools">
        <Switch views={devices} view={device} set={setDevice} />
        <span class="help">{`${width} px · ${Math.round(scale * 100)}%`}</span>
        <Toggle label={t("runScripts")} on={scripts} set={(on) => setAllowed(on ? html : undefined)} />
      </div>
      {/* No policy stops WebRTC. */}
      {scripts && <p class="help">{t("scriptsNote")}</p>}
      <div class="mockup" ref={box} style={{ height: `${height + 2}px` }} aria-busy={loads === 0}>
        <iframe
          ref={frame}
          src="/_app/frame-mockup.html"
          sandbox="allow-scripts"
          title={title}
          onLoad={() => setLoads(loads + 1)}
          style={{ width: `${width}px`, height: `${height / scale}px`, scale: String(scale) }}
        />
      </div>
    </>
  );
}
