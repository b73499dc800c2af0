import { button, expect, test } from "./harness.js";

const html = `<!doctype html><script src="openwebgoggles-sdk.js"></script><button onclick="wv.approve('go')">Go</button>
<script>
  const wv = new OpenWebGoggles();
  const events = [];
  for (const name of ["connected", "disconnected", "state_updated", "manifest_updated", "actions_updated", "actions_cleared", "close"]) {
    wv.on(name, (event) => events.push([name, event]));
  }
</script>`;

async function open(page, project, state = { title: "Q" }) {
  project.put("app/index.html", html);
  const url = await project.start("--app", "app");
  await project.write(state);
  await page.goto(url);
  expect(await page.evaluate("wv.connect().then((same) => same === wv)")).toBe(true);
}

const names = (page) => page.evaluate("events.map(([name]) => name)");

test("the getters give the state untouched, and no token", async ({ page, project }) => {
  await open(
    page,
    project,
    '{"status":"processing","data":{"sections":[7],"id":9007199254740993,"n":1.50},"actions_requested":[{"id":"x"}]}',
  );
  expect(
    await page.evaluate(
      "[wv.isConnected(), wv.getStatus(), wv.getData().sections, wv.getData().n, wv.getRequestedActions()]",
    ),
  ).toEqual([true, "processing", [7], 1.5, [{ id: "x" }]]);
  const manifest = await page.evaluate("wv.getManifest()");
  expect(manifest.session.id).toBeTruthy();
  expect(JSON.stringify(manifest)).not.toContain(JSON.parse(project.read(".owg/manifest.json")).token);
  expect(await page.evaluate("new Promise((resolve) => wv.onManifestUpdate(resolve))")).toEqual(manifest);
  expect(await page.evaluate("OpenWebGoggles.formatTimestamp('2026-02-19T10:00:00Z')")).toContain("2026");
  await page.evaluate("wv.submitInput('id', wv.getData().id)");
  expect((await project.owg("wait")).stdout).toContain('"value": 9007199254740993');
});

test("what is sent in one tick is on disk together, in order, when it resolves", async ({ page, project }) => {
  await open(page, project);
  const waiter = project.run("wait");
  await page.evaluate("wv.submitInput('why', 'because'); wv.approve('ok', {by: 'me'}); wv.selectOption('size', 2)");
  expect(project.actions().actions).toHaveLength(3);
  const { json } = await waiter;
  expect(json.action_id).toBe("ok");
  expect(json.actions.map(({ type, value }) => [type, value])).toEqual([
    ["input", "because"],
    ["approve", true],
    ["select", 2],
  ]);
  await page.evaluate("wv.reject('r').then(() => wv.confirm('c')).then(() => wv.confirm('c'))");
  expect(
    project
      .actions()
      .actions.slice(3)
      .map(({ value }) => value),
  ).toEqual([false, true, true]);
});

test("events follow the session, across a restart", async ({ page, project }) => {
  await open(page, project);
  expect(await names(page)).toEqual(["manifest_updated", "state_updated", "connected"]);
  await page.evaluate("events.length = 0; wv.on('close', () => events.push(['unsubscribed']))(); wv.reject('no')");
  await project.owg("read", "--clear");
  await expect.poll(() => names(page)).toEqual(["actions_updated", "actions_updated", "actions_cleared"]);
  await page.evaluate("events.length = 0");
  await project.owg("stop");
  await project.start("--app", "app");
  await expect.poll(() => names(page)).toEqual(["disconnected", "connected"]);
  await project.owg("close", "--message", "Bye");
  await expect.poll(() => page.evaluate("events.slice(2)")).toEqual([["close", { message: "Bye" }]]);
  expect(await page.evaluate("wv.disconnect(), wv.isConnected()")).toBe(false);
});

test("a double click stores one decision", async ({ page, project }) => {
  await open(page, project);
  await button(page, "Go").dblclick();
  await page.evaluate("wv.sendAction('last', 'custom')");
  expect(project.actions().actions.map(({ action_id }) => action_id)).toEqual(["go", "last"]);
});

test("a refused send shows a notice, unless the app listens for errors", async ({ page, project }) => {
  await page.clock.install();
  await open(page, project);
  await page.clock.pauseAt(Date.now() + 60_000);
  await project.write({ title: "Another" });
  await expect.poll(() => page.evaluate("wv.getState().title")).toBe("Another");
  await button(page, "Go").click();
  await expect(page.getByRole("alert")).toContainText("The question changed");
  await page.getByRole("alert").click();
  const heard = await page.evaluate("new Promise((resolve) => { wv.on('error', resolve); wv.approve('go'); })");
  expect(heard.message).toContain("The question changed");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect((await project.owg("read", "--count")).stdout).toBe("0\n");
});

test("Cancel on a live dashboard arrives though the data has moved on", async ({ page, project }) => {
  await open(page, project, { status: "processing", title: "Build", data: { done: 1 } });
  await page.evaluate("wv.reject('cancel')");
  await project.write({ status: "processing", title: "Build", data: { done: 2 } });
  expect((await project.wait()).action_id).toBe("cancel");
});

test("the ES module is the same class", async ({ page, project }) => {
  await open(page, project);
  const title =
    "import('/sdk/openwebgoggles-sdk.mjs').then((m) => new m.OpenWebGoggles().connect()).then((wv) => wv.getState().title)";
  expect(await page.evaluate(title)).toBe("Q");
});
