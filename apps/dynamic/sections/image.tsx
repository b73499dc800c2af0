import { Details } from "../parts/details.tsx";
import type { SectionProps } from "./index.tsx";

export const ImageSection = ({ section }: SectionProps<"image">) => <Details value={section} />;
