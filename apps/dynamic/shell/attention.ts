const icon = (dot: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#3358d4"/>` +
  `<g fill="none" stroke="#fff" stroke-width="3"><circle cx="10" cy="17" r="4.5"/><circle cx="22" cy="17" r="4.5"/></g>${dot}</svg>`;

/** Shows in the tab's title and icon how many questions wait for the person. */
export function markTab(names: (string | undefined)[], waiting: number): void {
  document.title = (waiting > 0 ? `(${waiting}) ` : "") + names.filter(Boolean).join(" · ");
  const href = `data:image/svg+xml,${encodeURIComponent(icon(waiting > 0 ? '<circle cx="25" cy="7" r="7" fill="#f5a524"/>' : ""))}`;
  const link = document.querySelector("link[rel=icon]");
  if (link?.getAttribute("href") !== href) link?.setAttribute("href", href);
}
