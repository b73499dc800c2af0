import type { Page as PageSpec, Section } from "../../../sdk/src/state.ts";
import { Fields } from "../fields/index.tsx";
import { type Page, usePage } from "../model/page.ts";
import { at, isRecord, textOf } from "../model/pointer.ts";
import { Details, Extras } from "../parts/details.tsx";
import { Sections } from "../sections/index.tsx";

const sectionsOf = (page: Page, body: string) =>
  at(page.state.value, `${body}/data/ui/sections`) ? `${body}/data/ui/sections` : `${body}/data/sections`;

/** The last section's buttons join the bar that stays in view, if no other section has any. */
export function raisedSection(page: Page, body: string): string | undefined {
  const pointer = sectionsOf(page, body);
  const sections = at<Section[]>(page.state.value, pointer) ?? [];
  const last = sections.at(-1);
  const alone = sections.filter((section) => section.actions?.length).length === 1;
  return alone && last?.actions?.length && !(last.type === "actions" && last.title)
    ? `${pointer}/${sections.length - 1}`
    : undefined;
}

/** The sections, panels and loose data of the state, or of one of its pages. */
export function Body({ pointer, raised }: { pointer: string; raised?: string }) {
  const page = usePage();
  const { data, layout, panels } = at<PageSpec>(page.state.value, pointer) ?? {};
  const shown = (["sidebar", "left", "main", "right"] as const).filter((name) => panels?.[name]);
  const width = textOf(layout?.sidebarWidth).replace(/^[\d.]+$/, "$&px");
  const own = ["/data", "/data/ui", "/layout", "/panels", ""].map((part) => pointer + part);
  return (
    <>
      <Sections pointer={sectionsOf(page, pointer)} raised={raised} />
      {shown.length > 0 && (
        <div class="panels" style={{ "--sidebar": CSS.supports("width", width) ? width : "280px" }}>
          {shown.map((name) => (
            <div key={name} class="stack" data-panel={name}>
              <Sections pointer={`${pointer}/panels/${name}/sections`} />
              <Extras pointers={[`${pointer}/panels/${name}`]} card />
            </div>
          ))}
        </div>
      )}
      {!isRecord(data) && data != null && (
        <div class="card">
          <Details value={data} />
        </div>
      )}
      <Extras pointers={own} card />
    </>
  );
}

/** The inputs of actions_requested, which come last, beside its buttons. */
export const Inputs = ({ pointer }: { pointer: string }) => (
  <>
    <Fields owner={pointer} card />
    <Extras pointers={usePage().extrasUnder(`${pointer}/actions_requested/`)} card />
  </>
);
