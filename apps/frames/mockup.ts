// Shows an agent's HTML in a frame of its own. A document can always navigate
// itself, but this page's policy decides where a frame inside it may go: nowhere.

export interface Mockup {
  html: string;
  scripts: boolean;
  title: string;
}

/** A link then asks for a new window, which the sandbox refuses, and the mock-up stays on screen. */
const inertLinks = '<base target="_blank">';

/** The policy stops requests, but not the connections that a browser opens ahead of them for these elements. */
const withoutConnections = (html: string) =>
  html.replace(/<link(?=[\s/>])/gi, "<meta").replace(/<(i?frame)(?=[\s/>])/gi, "<$1-blocked");

addEventListener("message", ({ source, data }: MessageEvent<Mockup>) => {
  // The mock-up can post here too.
  if (source !== parent) return;
  const frame = document.createElement("iframe");
  frame.setAttribute("sandbox", data.scripts ? "allow-scripts" : "");
  frame.title = data.title;
  frame.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0";
  frame.srcdoc = inertLinks + withoutConnections(data.html);
  document.body.replaceChildren(frame);
});
