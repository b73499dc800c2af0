import { Details } from "../parts/details.tsx";
import type { SectionProps } from "./index.tsx";

export const HtmlSection = ({ section }: SectionProps<"html">) => <Details value={section} />;
