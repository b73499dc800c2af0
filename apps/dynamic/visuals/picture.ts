import { useLayoutEffect, useState } from "preact/hooks";
import { useContent, useHold } from "../model/content.ts";
import { shorten } from "./numbers.ts";
import { t } from "./words.ts";

export interface Picture {
  url: string;
  width: number;
  height: number;
}

export interface LoadedPicture {
  picture?: Picture;
  problem?: string;
}

const signatures = Object.entries({ png: /^.PNG/, gif: /^GIF8/, webp: /^RIFF.{4}WEBP/s, avif: /^.{4}ftypavi/s });

/** The server does not say what a file is. An SVG becomes a data: URI, which has no origin even in a tab of its own. */
async function asImage(response: Response): Promise<Blob | string> {
  const blob = await response.blob();
  const start = new TextDecoder("latin1").decode(await blob.slice(0, 1024).arrayBuffer());
  if (/^(ï»¿)?\s*</.test(start)) return `data:image/svg+xml,${encodeURIComponent(await blob.text())}`;
  // Browsers tell the other raster formats from JPEG by their bytes.
  const format = signatures.find(([, signature]) => signature.test(start))?.[0] ?? "jpeg";
  return new Blob([blob], { type: `image/${format}` });
}

export const isDataURI = (address: string): boolean => address.startsWith("data:");

/** Loads a data: URI, or the file at a pointer. Consent waits until it can be shown. */
export function usePicture(pointer: string, written: string): LoadedPicture {
  const file = useContent(pointer, asImage);
  const source = file.value ?? (isDataURI(written) ? written : undefined);
  const [loaded, setLoaded] = useState<LoadedPicture & { source?: unknown }>({});
  useHold(source !== undefined && loaded.source !== source);

  useLayoutEffect(() => {
    if (source === undefined) return;
    const url = typeof source === "string" ? source : URL.createObjectURL(source);
    const image = new Image();
    // An SVG may have no size of its own.
    image.onload = () =>
      setLoaded({ source, picture: { url, width: image.width || 300, height: image.height || 150 } });
    image.onerror = () => setLoaded({ source });
    image.src = url;
    return () => {
      image.onload = image.onerror = null;
      URL.revokeObjectURL(url);
    };
  }, [source]);

  if (source === undefined) return { problem: file.problem };
  return loaded.picture || !loaded.source ? loaded : { problem: t("notImage", { name: shorten(written, 80) }) };
}
