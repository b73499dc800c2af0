import { useState } from "preact/hooks";
import { usePage } from "../model/page.ts";
import { Dialog } from "../parts/dialog.tsx";
import { t } from "../words/index.ts";
import { isEnter } from "./keys.ts";

export function Dismiss() {
  const page = usePage();
  const [note, setNote] = useState("");
  /** Set while the dialog is open. It hides the page, so it answers the question that it was opened on. */
  const [subject, setSubject] = useState("");
  const close = () => setSubject("");
  const dismiss = () => {
    page.send([{ subject, dismiss: note }]);
    close();
  };
  return (
    <>
      <button
        type="button"
        class="button dismiss"
        data-look="ghost"
        disabled={page.settled.value}
        onClick={() => setSubject(page.offer.value.subject)}
      >
        {t("dismiss")}
      </button>
      {subject && (
        <Dialog title={t("dismissTitle")} close={close}>
          <p class="help">{t("dismissHelp")}</p>
          <label class="field">
            <span class="label">{t("dismissNote")}</span>
            <textarea
              class="control"
              rows={3}
              value={note}
              onInput={(event) => setNote(event.currentTarget.value)}
              onKeyDown={(event) => isEnter(event) && (event.ctrlKey || event.metaKey) && dismiss()}
            />
          </label>
          <div class="buttons">
            <button type="button" class="button" data-look="primary" onClick={dismiss}>
              {t("dismissConfirm")}
            </button>
            <button type="button" class="button" onClick={close}>
              {t("back")}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
