import { isRecord, textOf } from "../model/pointer.ts";
import { Details } from "../parts/details.tsx";
import { Text } from "../parts/text.tsx";
import type { ControlProps } from "./index.tsx";

export const Static = ({ field: { initial }, spec }: ControlProps) =>
  isRecord(initial) || Array.isArray(initial) ? (
    <Details value={initial} />
  ) : (
    <Text text={textOf(initial)} format={spec.format} class={spec.mono ? "static mono" : "static"} />
  );
