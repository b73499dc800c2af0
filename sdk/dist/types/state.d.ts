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
export type Section = FormSection | ItemsSection | TextSection | ActionsSection | CodeSection | DiffSection | TableSection | LogSection | ProgressSection | TabsSection | MetricSection | ChartSection | HeatmapSection | TimelineSection | NetworkSection | TreeSection | ImageSection | HtmlSection;
/**
 * How a button looks. The default follows its type.
 */
export type Style = "primary" | "success" | "danger" | "warning" | "ghost" | "secondary" | "default" | "approve" | "reject" | "confirm" | "submit" | "delete";
/**
 * What the field is. The default is `select` if it has options, else `text`.
 */
export type FieldType = "text" | "textarea" | "number" | "select" | "checkbox" | "email" | "url" | "static" | "radio" | "multiselect" | "slider" | "date" | "datetime" | "autocomplete" | "password" | "file";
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
 * A column of a table: its key, or an object.
 */
export type Column = string | {
    /**
     * The key in each row.
     */
    key: string;
    /**
     * The heading. The default is the key.
     */
    label?: string;
};
/**
 * How far the step is. The default is `pending`.
 */
export type TaskStatus = "pending" | "in_progress" | "completed" | "failed" | "skipped";
/**
 * Which way it moved.
 */
export type ChangeDirection = "up" | "down" | "neutral";
/**
 * The kind of chart. The default is `bar`.
 */
export type ChartType = "bar" | "line" | "area" | "pie" | "donut" | "sparkline";
/**
 * The blocks of the page, top to bottom.
 */
export type Sections = Section[];
/**
 * `sidebar` uses the panels `sidebar` and `main`; `split` uses `left` and `right`.
 */
export type LayoutType = "sidebar" | "split" | "default";
/**
 * Which side of a diff the lines are on.
 */
export type Side = "old" | "new" | "";
/**
 * The colours. The default follows the person's system.
 */
export type Theme = "light" | "dark" | "system";
/**
 * This interface was referenced by `State`'s JSON-Schema
 * via the `definition` "scalar".
 */
export type Scalar = string | number | boolean;
/**
 * What the section is.
 */
export type SectionType = "form" | "items" | "text" | "actions" | "code" | "diff" | "table" | "log" | "progress" | "tabs" | "metric" | "chart" | "heatmap" | "timeline" | "network" | "tree" | "image" | "html";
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
    /**
     * Several pages, by key, in order.
     */
    pages?: {
        [k: string]: Page;
    };
    /**
     * The page to show. The default is the first.
     */
    activePage?: string;
    /**
     * Show the links between pages. The default is true.
     */
    showNav?: boolean;
    layout?: Layout;
    panels?: Panels;
    /**
     * Rules that depend on fields.
     */
    behaviors?: Behavior[];
    /**
     * Comments from earlier rounds. `owg review` fills this in.
     */
    comments?: Comment[];
    theme?: Theme;
    /**
     * The language of the page's own words, unless the person picks another: `en`, `ko`, `ja` or `zh`. The default is the browser's.
     */
    locale?: string;
    /**
     * Ignored with a warning, because it could hide what is being approved.
     */
    custom_css?: string;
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
    /**
     * The fields, in order.
     */
    fields?: Field[];
    /**
     * Fields per row on a wide screen.
     */
    columns?: number;
    /**
     * A JSON Schema to build the fields from. The answer's `value` then validates against it, so the page can have no other input.
     */
    schema?: {};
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
    /**
     * Go to this page instead of answering.
     */
    navigateTo?: string;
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
     * The least number, the earliest date, or the fewest choices of a `multiselect`.
     */
    min?: number | string;
    /**
     * The greatest number, the latest date, or the most choices.
     */
    max?: number | string;
    /**
     * How far a `slider`, or the arrow keys in a `number`, move.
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
    /**
     * Shown after a `slider`'s value.
     */
    unit?: string;
    /**
     * Give a `radio` one more choice, in which the person types their own. A string is its label.
     */
    other?: boolean | string;
    /**
     * An `autocomplete` takes text that is not among its options.
     */
    allowCustom?: boolean;
    /**
     * The types that a `file` takes, such as `image/*,.pdf`.
     */
    accept?: string;
    /**
     * A `file` takes several, and its value is an array.
     */
    multiple?: boolean;
    /**
     * The largest `file`, in bytes.
     */
    maxSize?: number;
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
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
    /**
     * A click on the item goes to this page.
     */
    navigateTo?: string;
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
    /**
     * The text.
     */
    content?: string;
    format?: Format;
    /**
     * A file inside the project to show instead; `.md` is Markdown unless `format` says otherwise.
     */
    file?: string;
    /**
     * The name that comments give for this text. The default is `file`.
     */
    path?: string;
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
    /**
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
}
/**
 * Source code, highlighted, with comments on its lines.
 */
export interface CodeSection {
    type: "code";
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
    /**
     * The code.
     */
    content?: string;
    /**
     * A file inside the project to show instead. The page follows it, and it is part of the subject.
     */
    file?: string;
    /**
     * The name that comments give for it. The default is `file`.
     */
    path?: string;
    /**
     * Such as `go`. The default follows the file's name.
     */
    language?: string;
}
/**
 * Changes to one or more files, with comments on their lines.
 */
export interface DiffSection {
    type: "diff";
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
    /**
     * A unified diff.
     */
    content?: string;
    /**
     * A file inside the project to show instead. The page follows it, and it is part of the subject.
     */
    file?: string;
    /**
     * With `new_text`, two texts to compare instead.
     */
    old_text?: string;
    /**
     * The text after the change.
     */
    new_text?: string;
    /**
     * The file's name, when the diff gives none.
     */
    path?: string;
}
/**
 * Rows that can be sorted, filtered, ticked and clicked.
 */
export interface TableSection {
    type: "table";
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
    /**
     * The columns to show first. Any others follow.
     */
    columns?: Column[];
    /**
     * The rows: objects by column key, or arrays in column order.
     */
    rows?: ({} | unknown[])[];
    /**
     * A CSV, TSV, JSON or JSON Lines file inside the project to show instead.
     */
    file?: string;
    /**
     * What separates the file's cells, when that is ambiguous.
     */
    delimiter?: string;
    /**
     * Rows can be ticked. The answer's value lists their original indexes as `_table_<section index>_selected`.
     */
    selectable?: boolean;
    /**
     * Return the ticked rows' `id` cells under this key instead.
     */
    key?: string;
    /**
     * Show a filter box. Long tables always have one.
     */
    filterable?: boolean;
    /**
     * A click on a row sends that row as an action of type `click`.
     */
    clickable?: boolean;
    /**
     * That action's id. The default is `_table_row_click`.
     */
    clickActionId?: string;
    /**
     * A click on a row goes to the page that this cell names, and sends nothing.
     */
    navigateToField?: string;
}
/**
 * Lines of output, with ANSI colours and search. Appending to it changes no subject.
 */
export interface LogSection {
    type: "log";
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
    /**
     * The lines.
     */
    lines?: string[];
    /**
     * A file inside the project to follow instead. It need not exist yet.
     */
    file?: string;
    /**
     * Show only this many of the last lines.
     */
    maxLines?: number;
    /**
     * Stay at the end as lines arrive. The default is true.
     */
    autoScroll?: boolean;
}
/**
 * How far the work is. It is no part of any subject, so it can move under an open question.
 */
export interface ProgressSection {
    type: "progress";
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
    /**
     * From 0 to 100. The default follows the tasks.
     */
    percentage?: number;
    /**
     * The steps.
     */
    tasks?: Task[];
}
/**
 * One step of a `progress` section.
 */
export interface Task {
    /**
     * What the step is.
     */
    label?: string;
    status?: TaskStatus;
}
/**
 * Sections under tabs. The fields of every tab are in the answer.
 */
export interface TabsSection {
    type: "tabs";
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
    /**
     * The tabs, in order.
     */
    tabs?: Tab[];
    /**
     * The id of the tab to show. The default is the first.
     */
    activeTab?: string;
}
/**
 * One tab of a `tabs` section.
 */
export interface Tab {
    /**
     * Names the tab for `activeTab`.
     */
    id?: string;
    /**
     * The tab's text.
     */
    label?: string;
    sections?: Sections;
}
/**
 * Headline figures.
 */
export interface MetricSection {
    type: "metric";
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
    /**
     * Cards per row on a wide screen.
     */
    columns?: number;
    /**
     * The figures.
     */
    cards?: MetricCard[];
}
/**
 * One figure of a `metric` section.
 */
export interface MetricCard {
    /**
     * What is measured.
     */
    label?: string;
    /**
     * The figure.
     */
    value?: string | number;
    /**
     * Shown after it.
     */
    unit?: string;
    /**
     * How it moved, such as `+4%`.
     */
    change?: string | number;
    changeDirection?: ChangeDirection;
    /**
     * The numbers; null is a gap.
     */
    sparkline?: (number | null)[];
}
/**
 * A chart, from `data`, or from `columns` and `rows` with the labels in the first column.
 */
export interface ChartSection {
    type: "chart";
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
    chartType?: ChartType;
    data?: ChartData;
    /**
     * The label column, then one for each series.
     */
    columns?: Column[];
    /**
     * The rows: objects by column key, or arrays in column order.
     */
    rows?: ({} | unknown[])[];
    options?: ChartOptions;
}
/**
 * The labels and series of a chart.
 */
export interface ChartData {
    /**
     * One for each position.
     */
    labels?: (string | number)[];
    /**
     * The series.
     */
    datasets?: Dataset[];
}
/**
 * One series of a chart.
 */
export interface Dataset {
    /**
     * Its name in the legend.
     */
    label?: string;
    /**
     * The numbers; null is a gap.
     */
    values?: (number | null)[];
    /**
     * A CSS colour, or one of `blue`, `green`, `red`, `yellow`, `purple`, `orange`, `cyan` and `pink`.
     */
    color?: string;
}
/**
 * How a chart is drawn.
 */
export interface ChartOptions {
    /**
     * The greatest width, in pixels.
     */
    width?: number;
    /**
     * The height, in pixels.
     */
    height?: number;
    /**
     * Show the legend.
     */
    showLegend?: boolean;
    /**
     * Show grid lines.
     */
    showGrid?: boolean;
    /**
     * Stack the series.
     */
    stacked?: boolean;
}
/**
 * A grid of numbers, shaded by size.
 */
export interface HeatmapSection {
    type: "heatmap";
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
    /**
     * The columns.
     */
    xLabels?: (string | number)[];
    /**
     * The rows.
     */
    yLabels?: (string | number)[];
    /**
     * One array for each row.
     */
    values?: (number | null)[][];
    /**
     * CSS colours, from the least value to the greatest.
     */
    colorScale?: string[];
}
/**
 * Spans of time, as bars.
 */
export interface TimelineSection {
    type: "timeline";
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
    /**
     * The spans.
     */
    items?: TimelineItem[];
}
/**
 * One bar of a timeline.
 */
export interface TimelineItem {
    /**
     * What it is.
     */
    label?: string;
    /**
     * An ISO 8601 date or time, or a number.
     */
    start: string | number;
    /**
     * The same. Without it, the item is a point.
     */
    end?: string | number;
    /**
     * A CSS colour, or one of `blue`, `green`, `red`, `yellow`, `purple`, `orange`, `cyan` and `pink`.
     */
    color?: string;
    /**
     * Items of one group stand together.
     */
    group?: string;
}
/**
 * Nodes joined by arrows.
 */
export interface NetworkSection {
    type: "network";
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
    /**
     * The nodes.
     */
    nodes?: NetworkNode[];
    /**
     * The arrows.
     */
    edges?: NetworkEdge[];
}
/**
 * One node of a network.
 */
export interface NetworkNode {
    /**
     * What edges call it.
     */
    id: string | number;
    /**
     * Its text. The default is the id.
     */
    label?: string;
    /**
     * A CSS colour, or one of `blue`, `green`, `red`, `yellow`, `purple`, `orange`, `cyan` and `pink`.
     */
    color?: string;
}
/**
 * One arrow of a network.
 */
export interface NetworkEdge {
    /**
     * A node's id.
     */
    from: string | number;
    /**
     * A node's id.
     */
    to: string | number;
    /**
     * Text on the arrow.
     */
    label?: string;
}
/**
 * Nested nodes that fold.
 */
export interface TreeSection {
    type: "tree";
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
    /**
     * The top nodes.
     */
    nodes?: TreeNode[];
    /**
     * Start unfolded.
     */
    expandAll?: boolean;
    /**
     * Nodes can be ticked. The answer's value lists their ids as `_tree_<section index>_selected`.
     */
    selectable?: boolean;
    /**
     * Return them under this key instead.
     */
    key?: string;
    /**
     * A click on a node sends its `id` and `label` as an action with this id, of type `click`.
     */
    clickActionId?: string;
}
/**
 * One node of a tree.
 */
export interface TreeNode {
    /**
     * Returned in the answer. The default is the labels down to it, joined by `/`.
     */
    id?: string | number;
    /**
     * Its text.
     */
    label?: string | number;
    /**
     * A short tag beside it.
     */
    badge?: string | number;
    /**
     * The nodes under it.
     */
    children?: TreeNode[];
}
/**
 * A picture, or two to compare.
 */
export interface ImageSection {
    type: "image";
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
    /**
     * An image file inside the project.
     */
    file?: string;
    /**
     * A `data:` URI instead. Any other address is shown as a link.
     */
    src?: string;
    /**
     * With `after`, a file or `data:` URI to compare.
     */
    before?: string;
    /**
     * The picture after the change.
     */
    after?: string;
    /**
     * What it shows, for those who cannot see it.
     */
    alt?: string;
    /**
     * Text under it.
     */
    caption?: string;
}
/**
 * A mock-up in a sandboxed frame, with no network and no access to the page. Its scripts run only once the person allows them.
 */
export interface HtmlSection {
    type: "html";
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
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
    /**
     * The HTML.
     */
    content?: string;
    /**
     * A file inside the project to show instead. The page follows it, and it is part of the subject.
     */
    file?: string;
    /**
     * The frame's height, in pixels.
     */
    height?: number;
}
/**
 * One page of several. Moving between them sends nothing, and the fields of all are in the answer.
 */
export interface Page {
    /**
     * Its name in the navigation. The default is its key.
     */
    label?: string;
    /**
     * Leave it out of the navigation, provided that something leads to it.
     */
    hidden?: boolean;
    /**
     * Text at its top.
     */
    message?: string;
    message_format?: Format;
    data?: Data;
    layout?: Layout;
    panels?: Panels;
    /**
     * Its buttons.
     */
    actions_requested?: Action[];
}
/**
 * Two panels side by side, which stack on a narrow screen.
 */
export interface Layout {
    type?: LayoutType;
    /**
     * In pixels, or as a CSS length.
     */
    sidebarWidth?: string | number;
}
/**
 * The sections of a layout's panels.
 */
export interface Panels {
    sidebar?: Panel;
    main?: Panel;
    left?: Panel;
    right?: Panel;
}
/**
 * One panel of a layout.
 */
export interface Panel {
    sections?: Sections;
}
/**
 * A rule that shows, hides, enables or disables fields, sections and buttons, by key or id. A hidden field is neither required nor returned.
 */
export interface Behavior {
    when: Condition;
    /**
     * Shown only while the condition holds.
     */
    show?: string[];
    /**
     * Hidden while it holds.
     */
    hide?: string[];
    /**
     * Enabled only while it holds.
     */
    enable?: string[];
    /**
     * Disabled while it holds.
     */
    disable?: string[];
}
/**
 * A test of one field. If it has several tests, all must hold.
 */
export interface Condition {
    /**
     * The field's key.
     */
    field: string;
    /**
     * Its value is this.
     */
    equals?: unknown;
    /**
     * Its value is not this.
     */
    notEquals?: unknown;
    /**
     * Its value, or one of its choices, is among these.
     */
    in?: unknown[];
    /**
     * It is not.
     */
    notIn?: unknown[];
    /**
     * It is ticked.
     */
    checked?: boolean;
    /**
     * It is not ticked.
     */
    unchecked?: boolean;
    /**
     * It is empty.
     */
    empty?: boolean;
    /**
     * It is not empty.
     */
    notEmpty?: boolean;
    /**
     * This JavaScript regular expression matches it.
     */
    matches?: string;
}
/**
 * A comment from an earlier round, shown beside what it is about.
 */
export interface Comment {
    /**
     * The same in every round.
     */
    id: string;
    /**
     * The file; empty for a comment on the whole.
     */
    path?: string;
    side?: Side;
    /**
     * The first line, from 1.
     */
    start_line?: number | null;
    /**
     * The last line.
     */
    end_line?: number | null;
    /**
     * The text that it was made on.
     */
    quote?: string;
    /**
     * What the person wrote.
     */
    body?: string;
    /**
     * Their replacement for the quote.
     */
    suggestion?: string | null;
    /**
     * The quoted text has changed since.
     */
    outdated?: boolean;
    /**
     * The agent's replies.
     */
    replies?: Reply[];
}
/**
 * The agent's reply to a comment.
 */
export interface Reply {
    /**
     * The reply.
     */
    body: string;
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
    /**
     * The person can fold the section away.
     */
    collapsible?: boolean;
    /**
     * It starts folded.
     */
    collapsed?: boolean;
    /**
     * Add a button that copies the section's text.
     */
    copyable?: boolean;
    /**
     * `owg-callout-info`, `owg-callout-success`, `owg-callout-warn` or `owg-callout-error` tints the section, and `owg-mono` sets its font. Other names do nothing.
     */
    className?: string;
}
export declare const consentTypes: readonly string[];
