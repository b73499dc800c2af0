import { useSignalEffect } from "@preact/signals";
import type { Page as PageSpec } from "../../../sdk/src/state.ts";
import { usePage } from "../model/page.ts";
import { at } from "../model/pointer.ts";
import { Text } from "../parts/text.tsx";
import { t } from "../words/index.ts";
import { Body, Inputs } from "./body.tsx";

/** The links between a state's pages, and the page that is showing. */
export function Pages({ raised }: { raised?: string }) {
  const page = usePage();
  const { pages } = page.offer.value;
  const current = page.shownPage.value;
  useSignalEffect(() => {
    const fault = page.refusal.value && page.form.faultAt.value;
    const holder = page.offer.peek().pages.find(({ pointer }) => fault?.startsWith(`${pointer}/`));
    if (holder) page.navigate(holder.key);
  });
  if (!current) return null;
  const listed = pages.filter((entry) => entry.listed);
  const { message, message_format } = at<PageSpec>(page.state.value, current.pointer) ?? {};
  return (
    <>
      {listed.length > 0 && (
        <nav class="tab-strip" aria-label={t("pages")}>
          {pages
            .filter((entry) => entry.listed || entry === current || entry === pages[0])
            .map(({ key, label }) => (
              <button
                key={key}
                type="button"
                aria-current={key === current.key ? "page" : undefined}
                onClick={() => page.navigate(key)}
              >
                {label}
              </button>
            ))}
        </nav>
      )}
      <div key={current.key} class="stack" data-page tabIndex={-1}>
        {listed.length === 0 && page.earlierPage.value !== undefined && (
          <button type="button" class="button back" onClick={() => page.navigate(page.earlierPage.value ?? "")}>
            ← {t("back")}
          </button>
        )}
        {message && <Text text={message} format={message_format} />}
        <Body pointer={current.pointer} raised={raised} />
        <Inputs pointer={current.pointer} />
      </div>
    </>
  );
}
