import { Details } from "../parts/details.tsx";
import type { SectionProps } from "./index.tsx";

export const ProgressSection = ({ section }: SectionProps<"progress">) => <Details value={section} />;
