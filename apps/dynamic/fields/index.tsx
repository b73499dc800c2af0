import type { ComponentChildren, ComponentType } from "preact";
import type { FieldFault, OfferedField } from "../../../sdk/src/protocol.ts";
import type { FieldType } from "../../../sdk/src/state.ts";
import type { FieldSpec } from "../model/form.ts";
import { usePage } from "../model/page.ts";
import { Extras } from "../parts/details.tsx";
import { onDemand } from "../parts/on-demand.tsx";
import { Text } from "../parts/text.tsx";
import { useFaultFocus } from "../question/focus.ts";
import { isWord, t } from "../words/index.ts";
import { Autocomplete } from "./autocomplete.tsx";
import { Checkbox } from "./checkbox.tsx";
import { Choices } from "./choices.tsx";
import { ParsedInput } from "./parsed.tsx";
import { Select } from "./select.tsx";
import { Slider } from "./slider.tsx";
import { Static } from "./static.tsx";
import { TextInput } from "./text.tsx";
import { TextArea } from "./textarea.tsx";

export interface ControlProps {
  field: OfferedField;
  spec: FieldSpec;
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

interface Kind {
  Control: ComponentType<ControlProps>;
  /** How the label attaches, when not to one element. */
  labelled?: "group" | "itself" | "caption";
}

const controls: Record<FieldType | "rows", Kind> = {
  text: { Control: TextInput },
  email: { Control: TextInput },
  url: { Control: TextInput },
  password: { Control: TextInput },
  textarea: { Control: TextArea },
  number: { Control: ParsedInput },
  date: { Control: ParsedInput },
  datetime: { Control: ParsedInput },
  slider: { Control: Slider },
  select: { Control: Select },
  autocomplete: { Control: Autocomplete },
  checkbox: { Control: Checkbox, labelled: "itself" },
  radio: { Control: Choices, labelled: "group" },
  multiselect: { Control: Choices, labelled: "group" },
  static: { Control: Static, labelled: "caption" },
  file: { Control: onDemand(async () => (await import("./file.tsx")).FileInput) },
  rows: { Control: onDemand(async () => (await import("./rows.tsx")).Rows), labelled: "group" },
};

export function Fields({ owner, columns, card }: { owner: string; columns?: number; card?: boolean }) {
  const page = usePage();
  const fields = page.offer.value.fields.filter(
    (field) => field.owner === owner && !page.form.is("hidden", field.key, owner),
  );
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
  const spec = page.form.spec(field);
  const fault = page.form.faults.value.find(({ key }) => key === field.key);
  const id = `field-${encodeURIComponent(field.key || field.pointer)}`;
  useFaultFocus(page, field.key, id);
  const help = [spec.description, spec.entry && t(`entry_${spec.entry}`)].filter(Boolean).join(" ");
  const attributes: ControlProps["attributes"] = {
    id,
    name: field.key,
    disabled: page.settled.value || page.form.is("disabled", field.key, field.owner),
    "aria-describedby": [help && `${id}-help`, fault && `${id}-fault`].filter(Boolean).join(" "),
    "aria-invalid": fault && true,
    "aria-required": (spec.required && field.type !== "slider" && field.type !== "file") || undefined,
  };
  return (
    <LabelledControl
      field={field}
      spec={spec}
      value={page.form.value(field)}
      set={(value) => page.form.set(field, value)}
      attributes={attributes}
    >
      {help && <Text id={`${id}-help`} text={help} format={spec.format} class="help" />}
      {fault && (
        <p class="fault" id={`${id}-fault`}>
          {wording(fault)}
        </p>
      )}
      <Extras pointers={[field.pointer, ...field.options.map((_, index) => `${field.pointer}/options/${index}`)]} />
    </LabelledControl>
  );
}

export function LabelledControl({ children, ...props }: ControlProps & { children?: ComponentChildren }) {
  const { field, spec, attributes } = props;
  const { Control, labelled } = controls[field.type as FieldType];
  // A one-line question's field would only repeat the title.
  const caption = {
    class: field.label === usePage().state.value.title ? "unseen" : "label",
    "data-required": spec.required || undefined,
  };
  const Box = labelled === "group" ? "fieldset" : "div";
  return (
    <Box class="field" data-type={field.type} data-invalid={attributes["aria-invalid"]}>
      {labelled === "group" && <legend {...caption}>{field.label}</legend>}
      {labelled === "caption" && field.label && <span {...caption}>{field.label}</span>}
      {!labelled && (
        <label for={attributes.id} {...caption}>
          {field.label}
        </label>
      )}
      <Control {...props} />
      {children}
    </Box>
  );
}
