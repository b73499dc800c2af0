import { Icon } from "./icon.tsx";

/** A page with no question. `late` holds it back, so that a quick load does not flash it. */
export const Empty = ({ title, note, late }: { title: string; note?: string; late?: boolean }) => (
  <div class="empty" data-late={late}>
    <Icon name="goggles" />
    <h1 tabIndex={-1}>{title}</h1>
    {note && <p>{note}</p>}
  </div>
);
