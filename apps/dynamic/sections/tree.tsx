import { Details } from "../parts/details.tsx";
import type { SectionProps } from "./index.tsx";

export const TreeSection = ({ section }: SectionProps<"tree">) => <Details value={section} />;
