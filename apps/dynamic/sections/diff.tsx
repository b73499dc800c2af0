import { Details } from "../parts/details.tsx";
import type { SectionProps } from "./index.tsx";

export const DiffSection = ({ section }: SectionProps<"diff">) => <Details value={section} />;
