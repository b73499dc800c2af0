// The scripts, as existing skills call them.
import { symlinkSync } from "node:fs";
import { button, checkout, example, expect, expectAccessible, heading, outcome, test } from "./harness.js";

test.beforeEach(({ project }) => symlinkSync(`${checkout}/scripts`, project.path("scripts")));

test("the quick start reviews a change", async ({ page, project }) => {
  const script = project.bash(`
    bash scripts/start_webview.sh --app approval-review >&2
    bash scripts/write_state.sh '{"version":1,"status":"pending_review","updated_at":"2026-02-19T10:00:00Z","title":"Review Changes","data":{"files":[{"path":"src/main.py","summary":"Added error handling"}]},"actions_requested":[{"id":"approve","type":"approve","label":"Approve"},{"id":"reject","type":"reject","label":"Reject"}]}'
    ACTIONS=$(bash scripts/wait_for_action.sh --timeout 300)
    echo "$ACTIONS"
    bash scripts/stop_webview.sh`);
  await page.goto(await script.url);
  await expect(page.getByText("src/main.py").first()).toBeVisible();
  await expect(page.getByText("Added error handling")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Approve").click();
  const result = await script;
  expect(result.code).toBe(0);
  expect(result.json).toMatchObject({ action_id: "approve", type: "approve", value: true, actions: [{ via: "page" }] });
  expect((await project.owg("status", "--json")).json.running).toBe(false);
  await expect(outcome(page)).toContainText("Delivered");
});

test("approval-review shows files_changed, with diffs, content and feedback", async ({ page, project }) => {
  await page.goto(await project.start("--app", "approval-review"));
  await project.write({
    title: "Review",
    data: {
      files_changed: [
        { path: "a.html", diff: "@@ -1 +1 @@\n-old words\n+<script>new</script>\n" },
        { path: "b.txt", content: "whole text" },
      ],
    },
    actions_requested: [{ id: "approve" }, { id: "feedback", type: "input", label: "Feedback" }],
  });
  for (const text of ["old words", "<script>new</script>", "whole text"])
    await expect(page.locator("main")).toContainText(text);
  await page.getByLabel("Feedback").fill("Fine");
  await button(page, "approve").click();
  const { actions } = await project.wait();
  expect(actions.map(({ action_id, type, value }) => [action_id, type, value])).toEqual([
    ["approve", "approve", { feedback: "Fine" }],
    ["feedback", "input", "Fine"],
  ]);
});

test("the deploy form returns its values", async ({ page, project }) => {
  const script = project.bash(`
    bash scripts/start_webview.sh --app dynamic --ws-port 18421 >&2
    bash scripts/write_state.sh "$(cat '${example("states/deploy.json")}')"
    RESULT=$(bash scripts/wait_for_action.sh --timeout 120 --poll-interval 0.5)
    echo "$RESULT"`);
  await page.goto(await script.url);
  await page.getByLabel("Environment").selectOption("production");
  await page.getByLabel("Replicas").fill("4");
  await button(page, "Deploy").click();
  const { json } = await script;
  expect(json).toMatchObject({ action_id: "deploy", type: "submit" });
  expect(json.value).toEqual({ environment: "production", replicas: 4, tag: "v1.4.2", notes: "" });
  expect(json.actions[0].metadata).toEqual({ context: { section_index: 0 } });
});

test("an item's answer is read, cleared, and the session closed", async ({ page, project }) => {
  await project.bash(`scripts/write_state.sh --file '${example("triage/pulls.json")}'`);
  await page.goto(await project.start());
  await button(page.getByRole("listitem").filter({ hasText: "Fix auth bug" }), "Merge").click();
  await project.bash("scripts/wait_for_action.sh --action-type approve");
  const { json } = await project.bash("scripts/read_actions.sh --clear");
  expect(json.actions).toMatchObject([
    { action_id: "merge", value: true, metadata: { context: { item_id: "pr-42", item_index: 0 } } },
  ]);
  expect((await project.bash("scripts/read_actions.sh")).json.actions).toEqual([]);
  expect(
    await project.bash("scripts/wait_for_action.sh --timeout 0.1").then(({ code, stdout }) => [code, stdout]),
  ).toEqual([1, ""]);
  await project.bash("scripts/close_webview.sh --message 'All done' --delay-ms 60000");
  await expect(outcome(page)).toContainText("All done");
});

test("a scaffolded app works, and reloads when it is saved", async ({ page, project }) => {
  const script = project.bash(
    "bash scripts/init_webview_app.sh my-dashboard; bash scripts/start_webview.sh --app my-dashboard",
  );
  await page.goto(await script.url);
  await project.write({
    title: "Ship it?",
    data: { tag: "v1", sections: "mine" },
    actions_requested: [{ id: "ok", type: "approve", label: "Ship" }],
  });
  await expect(heading(page)).toHaveText("Ship it?");
  await expectAccessible(page);
  await page.getByLabel("Comment").fill("Go");
  await button(page, "Ship").click();
  expect((await project.wait()).value).toEqual({ comment: "Go" });

  project.put(
    "my-dashboard/index.html",
    `<script src="/sdk/openwebgoggles-sdk.js"></script>
    <script>
      const wv = new OpenWebGoggles();
      wv.connect().then(() => {
        wv.onStateUpdate((state) => { document.querySelector("h1").textContent = "Edited: " + state.title; });
      });
      function handleApprove() { wv.approve('approve-all', { comment: 'Looks good' }); }
    </script><h1></h1><button onclick="handleApprove()">Approve</button>`,
  );
  await expect(heading(page)).toHaveText("Edited: Ship it?");
  await project.owg("read", "--clear");
  await button(page, "Approve").click();
  expect((await project.wait()).actions).toMatchObject([
    { action_id: "approve-all", value: true, metadata: { comment: "Looks good" } },
  ]);
});
