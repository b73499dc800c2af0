import { usePage } from "../model/page.ts";
import { loader } from "../parts/on-demand.tsx";

const summary = loader(() => import("./summary.tsx"));

/** The end of a question, where its comments are listed. */
export function ReviewSlot() {
  const { comments } = usePage();
  const Summary =
    (comments.all.value.length > 0 || comments.views.value.some(({ named }) => named)) && summary()?.Summary;
  return Summary ? <Summary /> : null;
}
