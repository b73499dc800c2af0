import { Details } from "../parts/details.tsx";
import type { SectionProps } from "./index.tsx";

export const NetworkSection = ({ section }: SectionProps<"network">) => <Details value={section} />;
