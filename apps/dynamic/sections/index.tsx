import type { ComponentType } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import type { Section } from "../../../sdk/src/state.ts";
import { usePage } from "../model/page.ts";
import { at } from "../model/pointer.ts";
import { PageButton } from "../parts/button.tsx";
import { Details, Extras } from "../parts/details.tsx";
import { Text } from "../parts/text.tsx";
import { useWindow } from "../parts/window.tsx";
import { t } from "../words/index.ts";
import { components } from "./components.ts";

export interface SectionProps<Type extends Section["type"] = Section["type"]> {
  section: Extract<Section, { type: Type }>;
  pointer: string;
}

/** `raised` is the section whose buttons the action bar draws. */
export function Sections({ pointer, raised }: { pointer: string; raised?: string }) {
  const sections = at<Section[]>(usePage().state.value, pointer) ?? [];
  const { count, more } = useWindow(sections.length);
  // Counted by type, a section keeps its elements when one of another type comes before it.
  const seen = new Map<string, number>();
  const keyOf = ({ id, type }: Section) => (id ? `#${id}` : type + seen.set(type, (seen.get(type) ?? 0) + 1).get(type));
  return (
    <>
      {sections.slice(0, count).map((section, index) => (
        <SectionCard
          key={keyOf(section)}
          section={section}
          pointer={`${pointer}/${index}`}
          raised={raised === `${pointer}/${index}`}
        />
      ))}
      {more}
    </>
  );
}

function SectionCard({ section, pointer, raised }: SectionProps & { raised: boolean }) {
  const page = usePage();
  const buttons = raised ? [] : page.offer.value.buttons.filter(({ owner }) => owner === pointer);
  const isBare = section.type === "actions" && !section.title && !section.description;
  return (
    <section class={isBare ? "bare" : "card"} data-type={section.type} data-pointer={pointer}>
      {section.title && <h2>{section.title}</h2>}
      {section.description && <Text text={section.description} class="help" />}
      <Body section={section} pointer={pointer} />
      <Extras pointers={[pointer, ...page.extrasUnder(`${pointer}/actions/`)]} />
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
