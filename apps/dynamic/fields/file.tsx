import { useEffect, useRef, useState } from "preact/hooks";
import { useHold } from "../model/content.ts";
import { usePage } from "../model/page.ts";
import { isRecord } from "../model/pointer.ts";
import { adoptStyles } from "../parts/on-demand.tsx";
import styles from "./file.lazy.css";
import type { ControlProps } from "./index.tsx";
import { t } from "./words.ts";

adoptStyles(styles);

interface Upload {
  name: string;
  size: number;
  sha256: string;
}

const uploadLimit = 100 * 2 ** 20;

const sizeOf = (bytes: number) =>
  bytes < 1024
    ? `${bytes} B`
    : bytes < 2 ** 20
      ? `${Math.round(bytes / 1024)} KiB`
      : `${Number((bytes / 2 ** 20).toFixed(1))} MiB`;

export function FileInput({ field, spec, value, set, attributes }: ControlProps) {
  const page = usePage();
  const zone = useRef<HTMLDivElement>(null);
  const [uploading, setUploading] = useState<File[]>([]);
  const [problem, setProblem] = useState("");
  const [previews] = useState(() => new Map<string, string>());
  const listOf = (attached: unknown) => [attached].flat().filter(isRecord) as unknown as Upload[];
  const uploads = listOf(value);
  useHold(uploading.length > 0);

  const upload = async (file: File) => {
    const limit = Math.min(uploadLimit, Number(spec.maxSize ?? uploadLimit));
    if (file.size > limit) throw new Error(t("tooLarge", { limit: sizeOf(limit) }));
    const response = await page.workspace.client.link.request(
      "upload",
      { session: page.session, name: file.name },
      { method: "POST", body: file },
    );
    const { error, name, size, sha256 } = await response.json();
    if (error) throw new Error(error.message);
    if (file.type.startsWith("image/") && !previews.has(sha256)) previews.set(sha256, URL.createObjectURL(file));
    const others = spec.multiple
      ? listOf(page.form.value(field)).filter((other) => other.sha256 !== sha256 || other.name !== name)
      : [];
    set([...others, { name, size, sha256 }]);
  };
  const attach = async (picked?: FileList | null) => {
    const files = [...(picked ?? [])].slice(0, spec.multiple ? undefined : 1);
    if (attributes.disabled || files.length === 0) return;
    setProblem("");
    setUploading((all) => [...all, ...files]);
    for (const file of files) {
      await upload(file).catch((error: Error) =>
        setProblem(t("notAttached", { name: file.name, reason: error.message })),
      );
      setUploading((all) => all.filter((other) => other !== file));
    }
  };

  // A screenshot pasted anywhere goes to the field that has focus, or else the first.
  useEffect(() => {
    const paste = (event: ClipboardEvent) => {
      const taker = document.querySelector(".files:focus-within") ?? document.querySelector(".files");
      const isTyping = event.clipboardData?.types.includes("text/plain") && document.activeElement?.matches(".control");
      if (taker === zone.current && !isTyping) void attach(event.clipboardData?.files);
    };
    addEventListener("paste", paste);
    return () => removeEventListener("paste", paste);
  });
  useEffect(() => () => previews.forEach(URL.revokeObjectURL), []);

  return (
    <div class="files" ref={zone}>
      <div class="drop">
        <input
          {...attributes}
          type="file"
          accept={spec.accept}
          multiple={spec.multiple}
          onChange={({ currentTarget }) => {
            void attach(currentTarget.files);
            currentTarget.value = "";
          }}
          onDrop={(event) => {
            event.preventDefault();
            void attach(event.dataTransfer?.files);
          }}
        />
        {t("pick")}
      </div>
      {uploads.map((file) => (
        <div key={file.sha256 + file.name} class="attached">
          {previews.has(file.sha256) && <img src={previews.get(file.sha256)} alt="" />}
          <span>
            {file.name} <span class="help">{sizeOf(Number(file.size))}</span>
          </span>
          <button
            type="button"
            class="button"
            data-look="ghost"
            disabled={attributes.disabled}
            aria-label={t("removeOne", { name: file.name })}
            onClick={() => set(uploads.filter((other) => other !== file))}
          >
            {t("remove")}
          </button>
        </div>
      ))}
      <div role="status" class={problem ? "fault" : "help"}>
        {uploading[0] ? t("uploading", { name: uploading[0].name }) : problem}
      </div>
    </div>
  );
}
