import { TextView } from "../review/text-view.tsx";
import type { SectionProps } from "./index.tsx";

export const CodeSection = ({ section, pointer }: SectionProps<"code">) => (
  <TextView section={section} pointer={pointer} language={section.language} />
);
