import { Details } from "../parts/details.tsx";
import type { SectionProps } from "./index.tsx";

export const HeatmapSection = ({ section }: SectionProps<"heatmap">) => <Details value={section} />;
