/**
 * A state asks when this is `pending_review`, `waiting_input`, `error` or absent.
 */
export type Status = "initializing" | "ready" | "pending_review" | "waiting_input" | "processing" | "completed" | "error";
/**
 * How text is drawn. HTML stays text in both.
 */
export type Format = "text" | "plain" | "markdown";
/**
 * This interface was referenced by `State`'s JSON-Schema
 * via the `definition` "section".
 */
export type Section = FormSection | ItemsSection | TextSection | ActionsSection;
/**
 * How a button looks. The default follows its type.
 */
export type Style = "primary" | "success" | "danger" | "warning" | "ghost" | "secondary" | "default" | "approve" | "reject" | "confirm" | "submit" | "delete";
/**
 * What the field is. The default is `select` if it has options, else `text`.
 */
export type FieldType = "text" | "textarea" | "number" | "select" | "checkbox" | "email" | "url" | "static" | "radio" | "multiselect";
/**
 * A choice: a bare value, or an object.
 */
export type Option = string | number | boolean | {
    /**
     * Returned in the answer, with its type.
     */
    value: string | number | boolean;
    /**
     * Shown in its place.
     */
    label?: string | number;
    /**
     * Help under the choice.
     */
    description?: string;
};
/**
 * The blocks of the page, top to bottom.
 */
export type Sections = Section[];
/**
 * This interface was referenced by `State`'s JSON-Schema
 * via the `definition` "scalar".
 */
export type Scalar = string | number | boolean;
/**
 * What the section is.
 */
export type SectionType = "form" | "items" | "text" | "actions";
/**
 * What the agent shows to the person. Every key is optional.
 */
export interface State {
    /**
     * For editors. Ignored.
     */
    $schema?: string;
    /**
     * Yours to use. It never decides what is newer.
     */
    version?: number | string;
    /**
     * When the state was made, as an ISO 8601 time.
     */
    updated_at?: string;
    status?: Status;
    /**
     * The question, in one line.
     */
    title?: string;
    /**
     * Text under the title.
     */
    message?: string;
    message_format?: Format;
    data?: Data;
    /**
     * The page's buttons. An entry of type `input` or `select` is a field.
     */
    actions_requested?: Action[];
}
/**
 * The content. Other keys are shown as keys and values; a custom app gets all of it untouched.
 */
export interface Data {
    sections?: Sections;
    /**
     * Another place for `sections`.
     */
    ui?: {
        sections?: Sections;
    };
}
/**
 * Input fields. Their values are the `value` of whichever button is pressed.
 */
export interface FormSection {
    type: "form";
    /**
     * Names the section for `owg update --section` and in answers.
     */
    id?: string;
    /**
     * The heading.
     */
    title?: string;
    /**
     * Text under the heading.
     */
    description?: string;
    /**
     * Buttons that answer the page.
     */
    actions?: Action[];
    /**
     * The fields, in order.
     */
    fields?: Field[];
    /**
     * Fields per row on a wide screen.
     */
    columns?: number;
}
/**
 * A button; or, in `actions_requested` with type `input` or `select`, a field that takes a field's keys too.
 */
export interface Action {
    /**
     * Returned as `action_id`.
     */
    id: string;
    /**
     * Consent is `approve`, `confirm`, `submit`, `delete`, `primary`, `success` or `danger`. Consent or `reject` decides the page; any other word only reports a click. The default is the `id` if it is one of those words, `reject` for the ids `cancel`, `no`, `deny` and `decline`, else the `style`, else `custom`.
     */
    type?: string;
    /**
     * The button's text. The default is its id.
     */
    label?: string;
    style?: Style;
    /**
     * What the button does.
     */
    description?: string;
}
/**
 * One input of a form.
 */
export interface Field {
    /**
     * The field's name in the answer. Unique on the page; only `static` may leave it out.
     */
    key?: string;
    /**
     * Shown above the field. The default is the key.
     */
    label?: string;
    type?: FieldType;
    /**
     * The initial value.
     */
    value?: unknown;
    /**
     * The initial value, if `value` is absent.
     */
    default?: unknown;
    /**
     * A hint in the empty field.
     */
    placeholder?: string;
    /**
     * Help under the field.
     */
    description?: string;
    format?: Format;
    /**
     * The choices. A `select` starts on the first unless it is `required` or has a `placeholder`.
     */
    options?: Option[];
    /**
     * The height of a `textarea`.
     */
    rows?: number;
    /**
     * Use a monospace font.
     */
    mono?: boolean;
    /**
     * Must be filled, chosen or ticked before consent.
     */
    required?: boolean;
    /**
     * The least number, or the fewest choices of a `multiselect`.
     */
    min?: number;
    /**
     * The greatest number, or the most choices.
     */
    max?: number;
    /**
     * How far the arrow keys move a number.
     */
    step?: number;
    /**
     * The fewest characters; an emoji counts as its code points.
     */
    minLength?: number;
    /**
     * The most characters.
     */
    maxLength?: number;
    /**
     * A JavaScript regular expression that must match somewhere; use `^` and `$` for the whole text.
     */
    pattern?: string;
    /**
     * Shown in place of the built-in words when a rule fails.
     */
    errorMessage?: string;
}
/**
 * A list in which each item has buttons of its own and holds one answer.
 */
export interface ItemsSection {
    type: "items";
    /**
     * Names the section for `owg update --section` and in answers.
     */
    id?: string;
    /**
     * The heading.
     */
    title?: string;
    /**
     * Text under the heading.
     */
    description?: string;
    /**
     * Buttons that answer the page.
     */
    actions?: Action[];
    /**
     * The items, in order.
     */
    items?: Item[];
}
/**
 * One row of an `items` section.
 */
export interface Item {
    /**
     * Returned as `item_id`. The default is the item's index.
     */
    id?: string | number;
    /**
     * The first line.
     */
    title?: string | number;
    /**
     * The second line.
     */
    subtitle?: string | number;
    /**
     * Longer text.
     */
    description?: string;
    format?: Format;
    /**
     * The item's buttons.
     */
    actions?: Action[];
}
/**
 * A block of plain text or Markdown.
 */
export interface TextSection {
    type: "text";
    /**
     * Names the section for `owg update --section` and in answers.
     */
    id?: string;
    /**
     * The heading.
     */
    title?: string;
    /**
     * Text under the heading.
     */
    description?: string;
    /**
     * Buttons that answer the page.
     */
    actions?: Action[];
    /**
     * The text.
     */
    content?: string;
    format?: Format;
}
/**
 * Buttons alone.
 */
export interface ActionsSection {
    type: "actions";
    /**
     * Names the section for `owg update --section` and in answers.
     */
    id?: string;
    /**
     * The heading.
     */
    title?: string;
    /**
     * Text under the heading.
     */
    description?: string;
    /**
     * Buttons that answer the page.
     */
    actions?: Action[];
}
/**
 * What the `approval-review` app reads from `data`.
 */
export interface ReviewData {
    /**
     * The changed files.
     */
    files?: ChangedFile[];
    /**
     * The same as `files`.
     */
    files_changed?: ChangedFile[];
}
/**
 * One file of a review.
 */
export interface ChangedFile {
    /**
     * The file's name.
     */
    path?: string;
    /**
     * What changed, in a sentence.
     */
    summary?: string;
    /**
     * A unified diff.
     */
    diff?: string;
    /**
     * The file's text.
     */
    content?: string;
}
/**
 * The keys that every section takes.
 */
export interface SectionBase {
    type: SectionType;
    /**
     * Names the section for `owg update --section` and in answers.
     */
    id?: string;
    /**
     * The heading.
     */
    title?: string;
    /**
     * Text under the heading.
     */
    description?: string;
    /**
     * Buttons that answer the page.
     */
    actions?: Action[];
}
export declare const consentTypes: readonly string[];
