import { Details } from "../parts/details.tsx";
import type { SectionProps } from "./index.tsx";

export const TimelineSection = ({ section }: SectionProps<"timeline">) => <Details value={section} />;
