import { Details } from "../parts/details.tsx";
import type { SectionProps } from "./index.tsx";

export const TabsSection = ({ section }: SectionProps<"tabs">) => <Details value={section} />;
