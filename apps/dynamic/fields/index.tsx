import type { ComponentType } from "preact";
import type { FieldFault, OfferedField } from "../../../sdk/src/protocol.ts";
import type { Field, FieldType } from "../../../sdk/src/state.ts";
import { usePage } from "../model/page.ts";
import { at } from "../model/pointer.ts";
import { Extras } from "../parts/details.tsx";
import { Text } from "../parts/text.tsx";
import { isWord, t } from "../words/index.ts";
import { Checkbox } from "./checkbox.tsx";
import { Choices } from "./choices.tsx";
import { NumberInput } from "./number.tsx";
import { Select } from "./select.tsx";
import { Static } from "./static.tsx";
import { TextInput } from "./text.tsx";
import { TextArea } from "./textarea.tsx";

export interface ControlProps {
  field: OfferedField;
  spec: Field;
  value: unknown;
  set(value: unknown): void;
  /** For the element that takes the input. */
  attributes: {
    id: string;
    name: string;
    disabled: boolean;
    "aria-describedby": string;
    "aria-invalid"?: true;
    "aria-required"?: true;
  };
}

/** `labelled` is how the label attaches: to one element, to a group of them, or by the control itself. */
const controls: Record<FieldType, { Control: ComponentType<ControlProps>; labelled?: "group" | "itself" | "caption" }> =
  {
    text: { Control: TextInput },
    email: { Control: TextInput },
    url: { Control: TextInput },
    textarea: { Control: TextArea },
    number: { Control: NumberInput },
    select: { Control: Select },
    checkbox: { Control: Checkbox, labelled: "itself" },
    radio: { Control: Choices, labelled: "group" },
    multiselect: { Control: Choices, labelled: "group" },
    password: { Control: TextInput },
    autocomplete: { Control: TextInput },
    slider: { Control: NumberInput },
    date: { Control: TextInput },
    datetime: { Control: TextInput },
    file: { Control: TextInput },
    static: { Control: Static, labelled: "caption" },
  };

export function Fields({ owner, columns, card }: { owner: string; columns?: number; card?: boolean }) {
  const fields = usePage().offer.value.fields.filter((field) => field.owner === owner);
  if (fields.length === 0) return null;
  return (
    <div class={card ? "fields card" : "fields"} style={{ "--columns": String(Number(columns ?? 1)) }}>
      {fields.map((field) => (
        <FieldBox key={field.key || field.pointer} field={field} />
      ))}
    </div>
  );
}

function wording({ rule, limit = "", message }: FieldFault): string {
  const word = `rule_${rule}`;
  return isWord(word) ? t(word, { limit }) : message;
}

function FieldBox({ field }: { field: OfferedField }) {
  const page = usePage();
  const spec = at<Field>(page.state.value, field.pointer) ?? {};
  const fault = page.form.faults.value.find(({ key }) => key === field.key);
  const id = `field-${encodeURIComponent(field.key || field.pointer)}`;
  const { Control, labelled } = controls[field.type as FieldType];
  const attributes: ControlProps["attributes"] = {
    id,
    name: field.key,
    disabled: page.settled.value,
    "aria-describedby": [spec.description && `${id}-help`, fault && `${id}-fault`].filter(Boolean).join(" "),
    "aria-invalid": fault && true,
    "aria-required": spec.required || undefined,
  };
  // A one-line question's field would only repeat the title.
  const caption = {
    class: field.label === page.state.value.title ? "unseen" : "label",
    "data-required": spec.required || undefined,
  };
  const Box = labelled === "group" ? "fieldset" : "div";
  return (
    <Box class="field" data-type={field.type} data-invalid={fault && ""}>
      {labelled === "group" && <legend {...caption}>{field.label}</legend>}
      {labelled === "caption" && field.label && <span {...caption}>{field.label}</span>}
      {!labelled && (
        <label for={id} {...caption}>
          {field.label}
        </label>
      )}
      <Control
        field={field}
        spec={spec}
        value={page.form.value(field)}
        set={(value) => page.form.set(field, value)}
        attributes={attributes}
      />
      {spec.description && <Text id={`${id}-help`} text={spec.description} format={spec.format} class="help" />}
      {fault && (
        <p class="fault" id={`${id}-fault`}>
          {wording(fault)}
        </p>
      )}
      <Extras pointers={[field.pointer, ...field.options.map((_, index) => `${field.pointer}/options/${index}`)]} />
    </Box>
  );
}
