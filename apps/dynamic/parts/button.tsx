import { isDecision } from "../../../sdk/src/client.ts";
import type { Button } from "../../../sdk/src/protocol.ts";
import { usePage } from "../model/page.ts";

const looks = new Map([
  ["primary", "primary"],
  ["submit", "primary"],
  ["confirm", "primary"],
  ["success", "success"],
  ["approve", "success"],
  ["danger", "danger"],
  ["delete", "danger"],
  ["reject", "reject"],
  ["warning", "warning"],
  ["ghost", "ghost"],
]);

export const lookOf = (button: Button): string | undefined => looks.get(button.style ?? button.type);

/**
 * The agent can answer within a double click or a held key, so the repeat would
 * land on a question that the person has not seen.
 */
export const once = (act: () => void) => ({
  onClick: (event: MouseEvent) => event.detail > 1 || act(),
  onKeyDown: (event: KeyboardEvent) => event.repeat && event.key === "Enter" && event.preventDefault(),
});

export function PageButton({ button }: { button: Button }) {
  const page = usePage();
  const decision = page.decision.value;
  const decides = isDecision(button.type) && !button.navigate_to;
  if (page.form.is("hidden", button.id, button.owner)) return null;
  const isOff = (page.shut.value && !button.navigate_to) || page.form.is("disabled", button.id, button.owner);
  return (
    <button
      type="button"
      class="button"
      data-look={lookOf(button)}
      data-chosen={(decision?.action_id === button.id && decision.nth === button.nth) || undefined}
      disabled={isOff || (decides && decision !== undefined)}
      aria-disabled={page.held(button) || (decides && page.settled.value) || undefined}
      {...once(() => page.press(button))}
    >
      {button.label}
      {button.description && <small>{button.description}</small>}
    </button>
  );
}
