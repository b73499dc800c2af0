let box: HTMLElement | undefined;

/** Shows one line over the app, or with "" takes it away. It needs nothing from the app's styles. */
export function notice(text: string): void {
  box?.remove();
  box = undefined;
  if (!text) return;
  box = document.createElement("div");
  box.setAttribute("role", "alert");
  box.textContent = text;
  box.title = "Click to hide";
  box.onclick = () => notice("");
  box.style.cssText =
    "position:fixed;z-index:2147483647;top:16px;left:0;right:0;width:fit-content;max-width:min(90vw,640px);" +
    "margin:auto;padding:12px 16px;border-radius:8px;background:#8a1c1c;color:#fff;white-space:pre-wrap;" +
    "font:14px/1.5 system-ui,sans-serif;box-shadow:0 4px 16px #0004;cursor:pointer";
  (document.body ?? document.documentElement).append(box);
}
