import { Details } from "../parts/details.tsx";
import type { SectionProps } from "./index.tsx";

export const TableSection = ({ section }: SectionProps<"table">) => <Details value={section} />;
