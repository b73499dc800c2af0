import "./styles/index.css";
import { options, render } from "preact";
import { pruneDrafts } from "./model/drafts.ts";
import { Workspace } from "./model/workspace.ts";
import { Shell } from "./shell/shell.tsx";

// A change is drawn in the task that brought it, not a timer later.
options.debounceRendering = queueMicrotask;

const workspace = new Workspace();
render(<Shell workspace={workspace} />, document.getElementById("app") as HTMLElement);
workspace.client.link.open();
pruneDrafts();
