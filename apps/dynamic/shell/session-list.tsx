import type { ComponentChildren } from "preact";
import type { Summary } from "../../../sdk/src/protocol.ts";
import { isBuiltIn, pathOf, type Workspace } from "../model/workspace.ts";
import { standing } from "../question/standing.ts";
import { t } from "../words/index.ts";

interface LinkProps {
  workspace: Workspace;
  summary: Summary;
  class?: string;
  children: ComponentChildren;
}

export function SessionLink({ workspace, summary, children, ...rest }: LinkProps) {
  const follow = (event: MouseEvent) => {
    if (!isBuiltIn(summary.app) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    workspace.go(summary.session);
  };
  const current = workspace.page.value?.session === summary.session;
  return (
    <a {...rest} href={pathOf(summary.session)} aria-current={current ? "page" : undefined} onClick={follow}>
      {children}
    </a>
  );
}

export function SessionList({ workspace }: { workspace: Workspace }) {
  const current = workspace.page.value?.progress.value;
  const open = workspace.sessions.value.filter(({ ended }) => !ended);
  if (!current || open.every(({ session }) => session === current.session)) return null;
  const listed =
    open.some(({ session }) => session === current.session) || !current.written ? open : [current, ...open];
  return (
    <nav class="sessions" aria-label={t("sessions")}>
      <ul>
        {listed.map((summary) => (
          <li key={summary.session}>
            <SessionLink workspace={workspace} summary={summary}>
              <span class="name">{summary.title || summary.session || t("mainSession")}</span>
              <span class="note" data-tone={summary.needs_answer ? "warning" : undefined}>
                {t(summary.needs_answer ? "needsYou" : standing(summary).word)}
                {summary.session && <span class="mono"> · {summary.session}</span>}
              </span>
            </SessionLink>
          </li>
        ))}
      </ul>
    </nav>
  );
}
