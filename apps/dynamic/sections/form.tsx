import { Fields } from "../fields/index.tsx";
import type { SectionProps } from "./index.tsx";

export const FormSection = ({ section, pointer }: SectionProps<"form">) => (
  <Fields owner={pointer} columns={section.columns} />
);
