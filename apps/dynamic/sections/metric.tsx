import { Details } from "../parts/details.tsx";
import type { SectionProps } from "./index.tsx";

export const MetricSection = ({ section }: SectionProps<"metric">) => <Details value={section} />;
