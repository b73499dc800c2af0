import type { ComponentChildren } from "preact";
import type { Mark } from "../../../sdk/src/protocol.ts";
import { usePage } from "../model/page.ts";
import { isRecord } from "../model/pointer.ts";
import { Icon } from "../parts/icon.tsx";
import { t } from "../words/index.ts";

export function Banner({ tone, children }: { tone: string; children: ComponentChildren }) {
  return (
    <div class="banner" data-tone={tone} role="alert">
      <Icon name="alert" />
      <div>{children}</div>
    </div>
  );
}

/** What the person must know before reading the question. */
export function Banners() {
  const page = usePage();
  const { fault, unreadable, lapsed } = page.progress.value;
  if (fault) {
    return (
      <Banner tone="danger">
        <strong>{t(unreadable ? "unreadable" : "invalid")}</strong>
        <p>{t("invalidNote")}</p>
        <pre>{fault}</pre>
      </Banner>
    );
  }
  if (page.settled.value) return null;
  const answer = page.progress.value.needs_answer && lapsed.find((mark) => !mark.is_item);
  const values = answer && isRecord(answer.value) ? answer.value : {};
  const entered = answer && (answer.comments?.length || page.offer.value.fields.some(({ key }) => key in values));
  const restore = (mark: Mark) => {
    page.form.restore(values);
    page.comments.restore(mark);
  };
  const items = lapsed.filter((mark) => mark.is_item && !page.choices.value.has(mark.subject));
  const held = page.workspace.guarded.value;
  return (
    <>
      {answer && (
        <Banner tone="warning">
          <p>{t("lapsed", { label: answer.label ?? answer.action_id })}</p>
          {entered && (
            <button type="button" class="button" onClick={() => restore(answer)}>
              {t("restore")}
            </button>
          )}
        </Banner>
      )}
      {items.length > 0 && (
        <Banner tone="warning">
          <p>{t("lapsedItems", { count: items.length })}</p>
          <button
            type="button"
            class="button"
            aria-disabled={held}
            onClick={() => held || page.send(items.map(({ action_id, subject }) => ({ action_id, subject })).reverse())}
          >
            {t("resend")}
          </button>
        </Banner>
      )}
    </>
  );
}
