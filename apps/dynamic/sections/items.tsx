import { useMemo, useState } from "preact/hooks";
import type { Button } from "../../../sdk/src/protocol.ts";
import type { Item } from "../../../sdk/src/state.ts";
import { usePage } from "../model/page.ts";
import { textOf } from "../model/pointer.ts";
import { Filter } from "../parts/filter.tsx";
import { useWindow } from "../parts/window.tsx";
import { t } from "../words/index.ts";
import type { SectionProps } from "./index.tsx";
import { ItemRow } from "./item-row.tsx";
import { ItemTools } from "./item-tools.tsx";

export interface Row {
  item: Item;
  key: string;
  pointer: string;
  subject: string;
  buttons: Button[];
}

const longestWithoutFilter = 20;

export function ItemsSection({ section, pointer }: SectionProps<"items">) {
  const page = usePage();
  const offer = page.offer.value;
  const [filter, setFilter] = useState("");
  const rows = useMemo(() => {
    const list = offer.lists[pointer];
    return (section.items ?? []).map(
      (item, index): Row => ({
        item,
        key: item.id === undefined ? (list?.keys[index] ?? "") : `#${textOf(item.id)}`,
        pointer: `${pointer}/items/${index}`,
        subject: offer.scope + list?.keys[index],
        buttons: list?.sets[list.set_of[index] ?? 0] ?? [],
      }),
    );
  }, [section, offer, pointer]);
  const matching = useMemo(() => {
    const sought = filter.trim().toLowerCase();
    const matches = ({ item }: Row) =>
      [item.id, item.title, item.subtitle, item.description].map(textOf).join(" ").toLowerCase().includes(sought);
    return sought ? rows.filter(matches) : rows;
  }, [rows, filter]);
  const { count, more } = useWindow(matching.length, 40);
  const choices = page.choices.value;
  const earlier = new Map(page.progress.value.lapsed.map((mark) => [mark.subject, mark.label]));
  if (rows.length === 0) return <p class="help">{t("noItems")}</p>;
  return (
    <>
      <ItemTools rows={rows} matching={matching}>
        {(rows.length > longestWithoutFilter || filter) && <Filter text={filter} set={setFilter} />}
      </ItemTools>
      <ul class="items">
        {matching.slice(0, count).map((row) => {
          const choice = choices.get(row.subject);
          return (
            <ItemRow
              key={row.key}
              row={row}
              chosen={choice?.actionID}
              stage={choice?.stage}
              earlier={earlier.get(row.subject)}
            />
          );
        })}
      </ul>
      {matching.length === 0 && <p class="help">{t("noMatch")}</p>}
      {more}
    </>
  );
}
