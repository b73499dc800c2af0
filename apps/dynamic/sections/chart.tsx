import { Details } from "../parts/details.tsx";
import type { SectionProps } from "./index.tsx";

export const ChartSection = ({ section }: SectionProps<"chart">) => <Details value={section} />;
