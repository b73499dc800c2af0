import type { Comment, Mark } from "../../../sdk/src/protocol.ts";
import type { Drafts } from "./drafts.ts";
import type { Page } from "./page.ts";

const draftName = "comments";

/** The comments that will go with the page's next button. */
export class Comments {
  readonly #page: Page;
  readonly #drafts: Drafts;

  constructor(page: Page, drafts: Drafts) {
    this.#page = page;
    this.#drafts = drafts;
  }

  outgoing(): Comment[] {
    return (this.#drafts.get(this.#page.turn.value, draftName) as Comment[] | undefined) ?? [];
  }

  /** Brings back the comments of an answer that was superseded. */
  restore({ comments = [] }: Mark): void {
    this.#drafts.set(this.#page.turn.value, draftName, comments);
  }
}
