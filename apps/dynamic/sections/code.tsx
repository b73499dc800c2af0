import { Details } from "../parts/details.tsx";
import type { SectionProps } from "./index.tsx";

export const CodeSection = ({ section }: SectionProps<"code">) => <Details value={section} />;
