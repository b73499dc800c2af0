import type { ChangedFile } from "../../sdk/src/state.ts";
import { usePage } from "../dynamic/model/page.ts";
import { at } from "../dynamic/model/pointer.ts";
import { Extras } from "../dynamic/parts/details.tsx";
import { Lines } from "../dynamic/parts/lines.tsx";
import { Text } from "../dynamic/parts/text.tsx";
import { useWindow } from "../dynamic/parts/window.tsx";

/** The files of an approval-review state. The rest of its page is the dynamic app's. */
export function ChangedFiles() {
  const state = usePage().state.value;
  const files = ["/data/files", "/data/files_changed"].flatMap((list) =>
    (at<ChangedFile[]>(state, list) ?? []).map((file, index) => ({ file, pointer: `${list}/${index}` })),
  );
  const { count, more } = useWindow(files.length, 20);
  return (
    <>
      {files.slice(0, count).map(({ file, pointer }) => (
        <section class="card" key={pointer}>
          {file.path && <h2 class="mono">{file.path}</h2>}
          {file.summary && <Text text={file.summary} />}
          {file.diff && <Lines text={file.diff} diff />}
          {file.content && <Lines text={file.content} />}
          <Extras pointers={[pointer]} />
        </section>
      ))}
      {more}
    </>
  );
}
