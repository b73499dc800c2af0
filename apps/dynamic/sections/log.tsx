import { Details } from "../parts/details.tsx";
import type { SectionProps } from "./index.tsx";

export const LogSection = ({ section }: SectionProps<"log">) => <Details value={section} />;
