import { Changes } from "../dynamic/review/changes.tsx";

/** The files of an approval-review state. The rest of its page is the dynamic app's. */
export const ChangedFiles = () => (
  <section class="bare">
    <Changes pointer="/data" origin="/data" unnamed="/data" />
  </section>
);
