import { Changes } from "../review/changes.tsx";
import type { SectionProps } from "./index.tsx";

export const DiffSection = ({ section, pointer }: SectionProps<"diff">) => (
  <Changes pointer={pointer} origin={section.id ?? pointer} unnamed={section.id ?? section.title ?? pointer} />
);
