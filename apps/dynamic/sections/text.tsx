import { Text } from "../parts/text.tsx";
import type { SectionProps } from "./index.tsx";

export const TextSection = ({ section }: SectionProps<"text">) =>
  section.content ? <Text text={section.content} format={section.format} /> : null;
