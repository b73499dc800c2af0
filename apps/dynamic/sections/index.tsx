import type { ComponentType } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Section } from "../../../sdk/src/state.ts";
import { usePage } from "../model/page.ts";
import { at } from "../model/pointer.ts";
import { PageButton } from "../parts/button.tsx";
import { Details, Extras } from "../parts/details.tsx";
import { onDemand } from "../parts/on-demand.tsx";
import { Text } from "../parts/text.tsx";
import { useWindow } from "../parts/window.tsx";
import { t } from "../words/index.ts";
import { components } from "./components.ts";

export interface SectionProps<Type extends Section["type"] = Section["type"]> {
  section: Extract<Section, { type: Type }>;
  pointer: string;
}

const CopyButton = onDemand(async () => (await import("./copy.tsx")).CopyButton);

/** A state's class names are never applied: one of the page's own could hide the section. */
const calloutTones = new Map([
  ["owg-callout-info", "accent"],
  ["owg-callout-success", "success"],
  ["owg-callout-warn", "warning"],
  ["owg-callout-error", "danger"],
]);

/** `raised` is the section whose buttons the action bar draws. */
export function Sections({ pointer, raised }: { pointer: string; raised?: string }) {
  const page = usePage();
  const sections = at<Section[]>(page.state.value, pointer) ?? [];
  const { count, more } = useWindow(sections.length);
  // Counted by type, a section keeps its elements when one of another type comes before it.
  const seen = new Map<string, number>();
  const keyOf = ({ id, type }: Section) => (id ? `#${id}` : type + seen.set(type, (seen.get(type) ?? 0) + 1).get(type));
  return (
    <>
      {sections.slice(0, count).map((section, index) => {
        const [key, own] = [keyOf(section), `${pointer}/${index}`];
        return (
          !page.form.is("hidden", undefined, own) && (
            <SectionCard key={key} section={section} pointer={own} raised={raised === own} />
          )
        );
      })}
      {more}
    </>
  );
}

function SectionCard({ section, pointer, raised }: SectionProps & { raised: boolean }) {
  const page = usePage();
  const card = useRef<HTMLElement>(null);
  const [isOpen, setOpen] = useState(!section.collapsed);
  const refusal = page.refusal.value;
  useLayoutEffect(() => void (page.form.faultAt.peek()?.startsWith(`${pointer}/`) && setOpen(true)), [refusal]);

  const buttons = raised ? [] : page.offer.value.buttons.filter(({ owner }) => owner === pointer);
  const folds = section.collapsible || section.collapsed;
  // Folding hides what has been drawn, so that it keeps its own state.
  const wasShown = useRef(false);
  wasShown.current ||= isOpen || !folds;
  const names = section.className?.split(/\s+/) ?? [];
  const isBare =
    (section.type === "actions" || section.type === "tabs") && !section.title && !section.description && !folds;
  return (
    <section
      ref={card}
      class={`${isBare ? "stack" : "card"}${names.includes("owg-mono") ? " mono" : ""}`}
      data-type={section.type}
      data-pointer={pointer}
      data-folded={(folds && !isOpen) || undefined}
      data-tone={names.map((name) => calloutTones.get(name)).find(Boolean)}
    >
      {folds ? (
        <h2>
          <button type="button" class="fold" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {section.title || t("details")}
          </button>
        </h2>
      ) : (
        section.title && <h2>{section.title}</h2>
      )}
      {section.description && <Text text={section.description} class="help" />}
      {wasShown.current && <Body section={section} pointer={pointer} />}
      {section.copyable && <CopyButton section={section} pointer={pointer} card={card} />}
      <Extras pointers={[pointer, ...page.extrasUnder(`${pointer}/`)]} from={pointer} />
      {buttons.length > 0 && (
        <div class="buttons">
          {buttons.map((button) => (
            <PageButton key={button.id} button={button} />
          ))}
        </div>
      )}
    </section>
  );
}

function Body({ section, pointer }: SectionProps) {
  const [error, retry] = useErrorBoundary(reportError);
  useLayoutEffect(() => void (error && retry()), [section]);
  if (error) {
    return (
      <>
        <p class="fault">{t("broken")}</p>
        <Details value={section} />
      </>
    );
  }
  const Component = components[section.type] as ComponentType<SectionProps>;
  return <Component section={section} pointer={pointer} />;
}
