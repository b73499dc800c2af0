import { useRef } from "preact/hooks";
import type { Question } from "../../../sdk/src/protocol.ts";
import type { Section } from "../../../sdk/src/state.ts";
import { Fields } from "../fields/index.tsx";
import { usePage } from "../model/page.ts";
import { at, isRecord } from "../model/pointer.ts";
import { Details, Extras } from "../parts/details.tsx";
import { Empty } from "../parts/empty.tsx";
import { onDemand } from "../parts/on-demand.tsx";
import { Text } from "../parts/text.tsx";
import { ReviewSlot } from "../review/slot.tsx";
import { Sections } from "../sections/index.tsx";
import { t } from "../words/index.ts";
import { ActionBar } from "./action-bar.tsx";
import { Banners } from "./banners.tsx";
import { useFocus } from "./focus.ts";
import { submitByKey } from "./keys.ts";
import { standing } from "./standing.ts";

const ChangedFiles = onDemand(() => import("../../approval-review/files.tsx").then((module) => module.ChangedFiles));

export function QuestionView() {
  const page = usePage();
  const article = useRef<HTMLElement>(null);
  const { state, offer } = page.question.value;
  useFocus(page, article);
  const sections = at(state, "/data/ui/sections") ? "/data/ui/sections" : "/data/sections";
  const raised = raisedSection(at<Section[]>(state, sections) ?? [], sections);
  const isBlank = !state.title && !state.message && state.data === undefined && offer.buttons.length === 0;
  return (
    <article
      class="question"
      data-wide={isWide(page.question.value) || undefined}
      ref={article}
      onKeyDown={(event) => submitByKey(page, event)}
    >
      {isBlank ? <Blank /> : <Heading />}
      <Banners />
      {offer.app === "approval-review" && isRecord(state.data) && <ChangedFiles />}
      <Sections pointer={sections} raised={raised} />
      {isRecord(state.data) || state.data == null ? (
        <Extras pointers={["/data", "/data/ui", ""]} card />
      ) : (
        <div class="card">
          <Details value={state.data} />
        </div>
      )}
      <ReviewSlot />
      <Fields owner="" card />
      <ActionBar owners={raised ? [raised, ""] : [""]} />
    </article>
  );
}

/** The last section's buttons join the bar that stays in view, if no other section has any. */
function raisedSection(sections: Section[], pointer: string): string | undefined {
  const last = sections.at(-1);
  const alone = sections.filter((section) => section.actions?.length).length === 1;
  return alone && last?.actions?.length && !(last.type === "actions" && last.title)
    ? `${pointer}/${sections.length - 1}`
    : undefined;
}

/** Code, tables and panels want more room than prose does. */
function isWide({ state, offer }: Question): boolean {
  const wants = (pointer: string) =>
    pointer === "/data" || ["diff", "table", "log"].includes(at<Section>(state, pointer)?.type ?? "");
  return (
    [state, ...Object.values(state.pages ?? {})].some((body) => body.panels) || Object.keys(offer.contents).some(wants)
  );
}

function Blank() {
  const progress = usePage().progress.value;
  const { word } = standing(progress);
  return word === "initializing" || word === "ready" ? (
    <Empty title={t("empty")} note={t("emptyNote")} />
  ) : (
    <Empty title={t(word)} />
  );
}

function Heading() {
  const page = usePage();
  const { title, message, message_format } = page.state.value;
  const { word, tone } = standing(page.progress.value);
  return (
    <header class="heading">
      <span class="badge" data-tone={tone} data-busy={word === "processing" || undefined}>
        {t(word)}
      </span>
      <h1 tabIndex={-1}>{title || t("untitled")}</h1>
      {message && <Text text={message} format={message_format} class="message" />}
    </header>
  );
}
