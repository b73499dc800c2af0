import { useId, useRef } from "preact/hooks";
import type { Button } from "../../../sdk/src/protocol.ts";
import { type Stage, usePage } from "../model/page.ts";
import { textOf } from "../model/pointer.ts";
import { lookOf, once } from "../parts/button.tsx";
import { Extras } from "../parts/details.tsx";
import { Icon } from "../parts/icon.tsx";
import { Text } from "../parts/text.tsx";
import { t } from "../words/index.ts";
import type { Row } from "./items.tsx";

interface Props {
  row: Row;
  chosen?: string;
  stage?: Stage;
  /** The label of a decision that was superseded. */
  earlier?: string;
}

const icons = { sending: "clock", saved: "check", delivered: "checks" } as const;

export function ItemRow({ row: { item, pointer, subject, buttons }, chosen, stage, earlier }: Props) {
  const page = usePage();
  const titleID = useId();
  const group = useRef<HTMLDivElement>(null);
  const shut = page.shut.value || page.form.is("disabled", undefined, pointer);
  const isFinal = stage === "delivered";
  const isStuck = stage === "sending" && page.workspace.status.value !== "online";
  const choose = (button: Button) => {
    if (button.navigate_to) page.navigate(button.navigate_to);
    else if (!isFinal && !page.held(button) && chosen !== button.id) page.send([{ action_id: button.id, subject }]);
  };
  const undo = () => {
    group.current?.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
    page.send([{ subject, undo: true }]);
  };
  return (
    <li class="item" data-stage={stage}>
      <div class="item-text">
        <div class="item-title" id={titleID}>
          {item.navigateTo ? (
            <button type="button" class="item-link" onClick={() => page.navigate(item.navigateTo ?? "")}>
              {textOf(item.title ?? item.id ?? item.navigateTo)}
            </button>
          ) : (
            textOf(item.title ?? item.id)
          )}
        </div>
        {item.subtitle !== undefined && <Text text={textOf(item.subtitle)} format={item.format} class="help" />}
        {item.description && <Text text={item.description} format={item.format} />}
        <Extras pointers={[pointer, ...buttons.map((_, index) => `${pointer}/actions/${index}`)]} />
      </div>
      {buttons.length > 0 && (
        <div class="item-answer">
          <span class="stage" data-tone={isStuck ? "danger" : isFinal ? "success" : "quiet"}>
            {stage && <Icon name={icons[stage]} />}
            {stage ? t(isStuck ? "notSent" : stage) : earlier && t("earlier", { label: earlier })}
          </span>
          {stage && !isFinal && !shut && (
            <button type="button" class="button" data-look="ghost" aria-describedby={titleID} onClick={undo}>
              {t("undo")}
            </button>
          )}
          <div class="buttons" ref={group}>
            {buttons.map((button) => (
              <button
                key={button.id}
                type="button"
                class="button"
                data-look={lookOf(button)}
                title={button.description}
                aria-describedby={titleID}
                aria-pressed={button.navigate_to ? undefined : chosen === button.id}
                aria-disabled={(isFinal && !button.navigate_to) || page.held(button) || undefined}
                disabled={shut && !button.navigate_to}
                {...once(() => choose(button))}
              >
                {button.label}
              </button>
            ))}
          </div>
        </div>
      )}
    </li>
  );
}
