import { useId, useLayoutEffect, useState } from "preact/hooks";
import { usePage } from "../model/page.ts";
import { type SectionProps, Sections } from "./index.tsx";

export function TabsSection({ section: { tabs = [], activeTab }, pointer }: SectionProps<"tabs">) {
  const page = usePage();
  const id = useId();
  const nameOf = (index: number) => tabs[index]?.id ?? `#${index}`;
  const [chosen, choose] = useState(activeTab);
  const refusal = page.refusal.value;
  useLayoutEffect(() => choose(activeTab), [activeTab]);
  useLayoutEffect(() => {
    const holder = tabs.findIndex((_, index) => page.form.faultAt.peek()?.startsWith(`${pointer}/tabs/${index}/`));
    if (holder >= 0) choose(nameOf(holder));
  }, [refusal]);

  const current = Math.max(
    0,
    tabs.findIndex((_, index) => nameOf(index) === chosen),
  );
  const move = (event: KeyboardEvent) => {
    const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const index = (target + tabs.length) % tabs.length;
    choose(nameOf(index));
    document.getElementById(`${id}-${index}`)?.focus();
  };
  if (tabs.length === 0) return null;
  return (
    <>
      <div class="tab-strip" role="tablist" onKeyDown={move}>
        {tabs.map((tab, index) => (
          <button
            key={nameOf(index)}
            type="button"
            role="tab"
            id={`${id}-${index}`}
            aria-selected={index === current}
            aria-controls={id}
            tabIndex={index === current ? 0 : -1}
            onClick={() => choose(nameOf(index))}
          >
            {tab.label ?? tab.id ?? index + 1}
          </button>
        ))}
      </div>
      <div key={nameOf(current)} id={id} class="stack" role="tabpanel" aria-labelledby={`${id}-${current}`}>
        <Sections pointer={`${pointer}/tabs/${current}/sections`} />
      </div>
    </>
  );
}
