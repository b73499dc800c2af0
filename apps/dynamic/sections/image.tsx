import { useState } from "preact/hooks";
import { adoptStyles } from "../parts/on-demand.tsx";
import { Pending } from "../parts/pending.tsx";
import styles from "../visuals/image.lazy.css";
import { percent } from "../visuals/numbers.ts";
import { Nothing, Scroller, Switch, Toggle } from "../visuals/parts.tsx";
import { isDataURI, type LoadedPicture, type Picture, usePicture } from "../visuals/picture.ts";
import { useWidth } from "../visuals/width.ts";
import { t } from "../visuals/words.ts";
import type { SectionProps } from "./index.tsx";

adoptStyles(styles);

type Side = "before" | "after";

export function ImageSection({ section, pointer }: SectionProps<"image">) {
  const { file, src, before, after, caption } = section;
  const alt = section.alt || section.title || t("image");
  const single = file || (src && isDataURI(src) ? src : undefined);
  return (
    <>
      {single && <Single pointer={pointer} written={single} alt={alt} />}
      {src && !single && <Address address={src} alt={section.alt} />}
      {(before || after) && <Comparison pointer={pointer} written={{ before, after }} alt={alt} />}
      {!(file || src || before || after) && <Nothing />}
      {caption && <p class="help plain">{caption}</p>}
    </>
  );
}

/** Loading it would tell its host what the person is reading. */
const Address = ({ address, alt }: { address: string; alt?: string }) => (
  <div class="plain">
    <p>{alt}</p>
    <p class="help">{t("notLoaded")}</p>
    {/^https?:\/\//i.test(address) ? (
      <a href={address} target="_blank" rel="noopener noreferrer">
        {address}
      </a>
    ) : (
      <span class="mono">{address}</span>
    )}
  </div>
);

const sizeOf = (picture?: Picture) => picture && `${picture.width} × ${picture.height}`;

function Still({ loaded, alt, actualSize }: { loaded: LoadedPicture; alt: string; actualSize: boolean }) {
  if (!loaded.picture) return <Pending problem={loaded.problem} />;
  const { url, width, height } = loaded.picture;
  const image = <img class="picture" src={url} width={width} height={height} alt={alt} />;
  return actualSize ? <Scroller label={alt}>{image}</Scroller> : image;
}

function Single({ pointer, written, alt }: { pointer: string; written: string; alt: string }) {
  const loaded = usePicture(pointer, written);
  const [box, room] = useWidth();
  const [actualSize, setActualSize] = useState(false);
  return (
    <>
      {loaded.picture && loaded.picture.width > room && (
        <div class="visual-tools">
          <span class="help">{sizeOf(loaded.picture)}</span>
          <Toggle label={t("actualSize")} on={actualSize} set={setActualSize} />
        </div>
      )}
      <div ref={box}>
        <Still loaded={loaded} alt={alt} actualSize={actualSize} />
      </div>
    </>
  );
}

const views = ["slider", "sideBySide"] as const;

const Caption = ({ side, picture }: { side: Side; picture?: Picture }) => (
  <p class="help">
    <strong>{t(side)}</strong> {sizeOf(picture)}
  </p>
);

function Comparison(props: { pointer: string; written: Partial<Record<Side, string>>; alt: string }) {
  const { pointer, written, alt } = props;
  const loaded = {
    before: usePicture(`${pointer}/before`, written.before ?? ""),
    after: usePicture(`${pointer}/after`, written.after ?? ""),
  };
  const [view, setView] = useState<(typeof views)[number]>("slider");
  const [actualSize, setActualSize] = useState(false);
  const [before, after] = [loaded.before.picture, loaded.after.picture];
  const wipe = before && after && view === "slider" && <Wipe before={before} after={after} alt={alt} />;
  return (
    <>
      <div class="visual-tools">
        {before && after && <Switch views={views} view={view} set={setView} />}
        {!wipe && <Toggle label={t("actualSize")} on={actualSize} set={setActualSize} />}
      </div>
      {wipe || (
        <div class="picture-pair">
          {(["before", "after"] as const).map(
            (side) =>
              written[side] && (
                <div>
                  <Caption side={side} picture={loaded[side].picture} />
                  <Still loaded={loaded[side]} alt={`${t(side)}: ${alt}`} actualSize={actualSize} />
                </div>
              ),
          )}
        </div>
      )}
    </>
  );
}

/** Both pictures have one scale and one top left corner, so that a change of size shows as one. */
function Wipe({ before, after, alt }: Record<Side, Picture> & { alt: string }) {
  const [divider, setDivider] = useState(50);
  const width = Math.max(before.width, after.width);
  const layer = (side: Side, picture: Picture, hidden: number) => (
    <div style={{ clipPath: `inset(0 ${hidden}% 0 0)` }}>
      <img src={picture.url} alt={`${t(side)}: ${alt}`} style={{ width: percent(picture.width / width) }} />
    </div>
  );
  return (
    <div class="comparison" style={{ width: `${width}px` }}>
      <div class="picture-pair">
        <Caption side="before" picture={before} />
        <Caption side="after" picture={after} />
      </div>
      <div
        class="wipe"
        style={{ width: `${width}px`, aspectRatio: `${width} / ${Math.max(before.height, after.height)}` }}
      >
        {layer("after", after, 0)}
        {layer("before", before, 100 - divider)}
        <input
          type="range"
          aria-label={t("divider")}
          value={divider}
          onInput={(event) => setDivider(event.currentTarget.valueAsNumber)}
        />
        <i style={{ left: `${divider}%` }} />
      </div>
    </div>
  );
}
