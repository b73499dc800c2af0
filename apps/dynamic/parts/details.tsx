import { usePage } from "../model/page.ts";
import { at, isRecord } from "../model/pointer.ts";
import { Text } from "./text.tsx";
import { useWindow } from "./window.tsx";

/** Any JSON value, as readable keys and values. */
export function Details({ value }: { value: unknown }) {
  const entries = isRecord(value) ? Object.entries(value) : [];
  if (entries.length > 0) return <Pairs entries={entries} />;
  if (Array.isArray(value) && value.length > 0) return <Elements elements={value} />;
  if (typeof value === "string" && value !== "") return <Text text={value} />;
  return <span class="mono">{JSON.stringify(value)}</span>;
}

function Pairs({ entries }: { entries: [string, unknown][] }) {
  const { count, more } = useWindow(entries.length);
  return (
    <>
      <dl class="details">
        {entries.slice(0, count).map(([key, value]) => (
          <div data-nested={[value].flat().some(isRecord) || undefined}>
            <dt>{key}</dt>
            <dd>
              <Details value={value} />
            </dd>
          </div>
        ))}
      </dl>
      {more}
    </>
  );
}

function Elements({ elements }: { elements: unknown[] }) {
  const { count, more } = useWindow(elements.length);
  return (
    <>
      <ul class="elements" data-nested={elements.some(isRecord) || undefined}>
        {elements.slice(0, count).map((element) => (
          <li>
            <Details value={element} />
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

interface ExtrasProps {
  pointers: string[];
  card?: boolean;
  /** Name each key by its path from here, to say whose it is. */
  from?: string;
}

/** The keys of these objects that no component draws, so that nothing the agent sent is hidden. */
export function Extras({ pointers, card, from }: ExtrasProps) {
  const { state, offer } = usePage().question.value;
  const entries = pointers.flatMap((pointer) => {
    const keys = new Set(offer.extras[pointer]);
    const own = keys.size > 0 ? Object.entries(at<object>(state, pointer) ?? {}).filter(([key]) => keys.has(key)) : [];
    return own.map(([key, value]): [string, unknown] => [
      from ? `${pointer}/${key}`.slice(from.length + 1) : key,
      value,
    ]);
  });
  if (entries.length === 0) return null;
  return (
    <div class={card ? "card" : "extras"}>
      <Pairs entries={entries} />
    </div>
  );
}
