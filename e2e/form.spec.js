import { readFileSync } from "node:fs";
import { button, example, expect, expectAccessible, form, heading, outcome, question, test } from "./harness.js";

const note = { key: "note", label: "Note", type: "textarea" };

test("an untouched form returns what it shows, digit for digit", async ({ page, project }) => {
  await project.show(
    page,
    `{"title":"Zürich","message":"Move the <script> tag. 👩‍💻","data":{"price":1.50,"sections":[{"type":"form","fields":[
      {"key":"order","type":"static","value":9007199254740993},{"key":"big","type":"number","value":9007199254740995},
      {"key":"retries","type":"number","value":0},{"key":"empty","type":"number"},{"key":"tier","type":"select","options":["free","paid"]},
      {"key":"size","type":"select","options":[1,2.50]},{"key":"notify","type":"checkbox"}]}]},"actions_requested":[{"id":"approve"}]}`,
  );
  for (const text of ["Move the <script> tag. 👩‍💻", "9007199254740993", "1.50"])
    await expect(page.getByText(text, { exact: true })).toBeVisible();
  await expect(page.getByLabel("big")).toHaveValue("9007199254740995");
  await expect(page.getByLabel("tier")).toHaveValue("free");
  await page.getByLabel("size").selectOption("2.50");
  await button(page, "approve").click();
  expect((await project.owg("wait")).stdout.replace(/\s/g, "")).toContain(
    '"value":{"order":9007199254740993,"big":9007199254740995,"retries":0,"empty":null,"tier":"free","size":2.50,"notify":false}',
  );
});

test("any text is stored unchanged", async ({ page, project }) => {
  const text = `café it’s 👩‍💻 <b>&amp; "q" \\n\t${"long line ".repeat(12_000)}`;
  await project.show(page, question("Q", form(note, { key: "n", label: "Tiny", type: "number" })));
  await page.getByLabel("Note").fill(text);
  await page.getByLabel("Tiny").fill("0.00001");
  await button(page, "Yes").click();
  const { stdout, json } = await project.owg("wait");
  expect(json.value.note).toBe(text);
  expect(stdout).toContain('"n": 0.00001');
});

test("rules stop consent, name each field, and let a rejection through", async ({ page, project }) => {
  await project.show(page, readFileSync(example("states/every-field.json"), "utf8"));
  await page.getByLabel("Address").fill("nowhere");
  await page.getByLabel("Retries").fill("9");
  await button(page, "Add").click();
  await expect(page.getByLabel("Name")).toBeFocused();
  await expect(page.getByLabel("Name")).toHaveAccessibleDescription("This is required.");
  await expect(page.getByLabel("Address")).toHaveAccessibleDescription(/full address/);
  await expect(page.getByLabel("Retries")).toHaveAccessibleDescription("Between 0 and 5, please.");
  await expectAccessible(page);
  expect((await project.owg("read", "--count")).stdout).toBe("0\n");
  await button(page, "Cancel").click();
  expect((await project.wait()).type).toBe("reject");
});

test("half a number is refused, not sent as empty", async ({ page, project }) => {
  await project.show(page, question("Q", form({ key: "n", label: "Count", type: "number" })));
  await page.getByLabel("Count").pressSequentially("-1e");
  await button(page, "Yes").click();
  await expect(page.getByText("Enter a number.")).toBeVisible();
  await page.getByLabel("Count").pressSequentially("2");
  await button(page, "Yes").click();
  expect((await project.wait()).value).toEqual({ n: -100 });
});

test("an update leaves typing, focus, the caret and the scroll alone", async ({ page, project }) => {
  const filler = { type: "text", content: "line\n".repeat(80) };
  await project.show(page, question("One", filler, form(note), filler));
  const field = page.getByLabel("Note");
  await field.fill("hello world");
  await field.evaluate((element) => element.setSelectionRange(5, 5));
  const top = (await field.boundingBox()).y;
  await project.write(question("Two", filler, form(note), filler));
  await expect(heading(page)).toHaveText("Two");
  expect((await field.boundingBox()).y).toBe(top);
  await page.keyboard.type(",");
  await project.write(question("Three", filler, form({ key: "other" }), form(note), filler));
  await expect(heading(page)).toHaveText("Three");
  await page.keyboard.type("!");
  await expect(field).toHaveValue("hello,! world");
});

test("a draft survives a reload, and does not reach the next question", async ({ page, project }) => {
  await project.show(page, question("One", form(note)));
  await page.getByLabel("Note").fill("draft");
  await page.reload();
  await expect(page.getByLabel("Note")).toHaveValue("draft");
  await button(page, "Yes").click();
  await project.wait();
  await project.write(question("Two", form(note)));
  await expect(heading(page)).toHaveText("Two");
  await expect(page.getByLabel("Note")).toHaveValue("");
});

test("a drafted choice that is withdrawn is neither shown nor sent", async ({ page, project }) => {
  const pick = (...options) => question("Q", form({ key: "to", label: "To", type: "select", options }));
  await project.show(page, pick("a", "b"));
  await page.getByLabel("To").selectOption("b");
  await project.write(pick("a", "c"));
  await expect(page.getByLabel("To")).toHaveValue("a");
  await button(page, "Yes").click();
  expect((await project.wait()).value).toEqual({ to: "a" });
});

test("the keyboard alone answers, and an input method's Enter does not", async ({ page, project }) => {
  await project.show(page, question("Q", form({ key: "a", label: "First" }, note)));
  await page.keyboard.press("Tab");
  await page.keyboard.type("one");
  await page.keyboard.press("Enter");
  for (const composing of [{ isComposing: true }, { keyCode: 229 }]) {
    await page.getByLabel("First").dispatchEvent("keydown", { key: "Enter", ctrlKey: true, ...composing });
  }
  await page.keyboard.press("Tab");
  await page.keyboard.type("two");
  await page.keyboard.press("Control+Enter");
  expect((await project.wait()).actions).toMatchObject([{ value: { a: "one", note: "two" } }]);
  await expect(outcome(page)).toBeFocused();
});

test("Markdown is drawn, its HTML is text, and its images are links", async ({ page, project }) => {
  const requests = [];
  page.on("request", (request) => requests.push(new URL(request.url()).hostname));
  const content = "**bold** <img src=x onerror=alert(1)> ![chart](https://example.com/c.png) [x](javascript:alert(1))";
  await project.show(page, question("Q", { type: "text", format: "markdown", content }));
  await expect(page.locator("strong")).toHaveText("bold");
  await expect(page.getByText("<img src=x onerror=alert(1)>")).toBeVisible();
  await expect(page.locator("main a")).toHaveText(["chart"]);
  expect(requests.filter((host) => host && host !== "127.0.0.1")).toEqual([]);
});

test("keys that owg does not know are shown", async ({ page, project }) => {
  const state = question(
    "Q",
    { type: "text", content: "Hi", severity: "catastrophic" },
    form({ key: "k", owner: "finance" }),
  );
  state.actions_requested = [{ id: "approve", consequence: "irreversible" }];
  await project.show(page, { ...state, ticket: "OPS-7" });
  for (const text of ["catastrophic", "finance", "irreversible", "OPS-7"])
    await expect(page.getByText(text)).toBeVisible();
});

test("each status has its words", async ({ page, project }) => {
  await page.goto(await project.start());
  await expect(heading(page)).toHaveText("Nothing to answer yet");
  await expectAccessible(page);
  const words = {
    ready: "Ready",
    pending_review: "Needs review",
    waiting_input: "Needs input",
    processing: "Working",
    completed: "Completed",
    error: "Error",
  };
  for (const [status, word] of Object.entries(words)) {
    project.rename({ status, title: "Job" });
    await expect(page.locator(".badge")).toHaveText(word);
  }
});

test("the plain form loads in under 50 KB", async ({ page, project }) => {
  await project.show(page, readFileSync(example("states/deploy.json"), "utf8"));
  const bytes = await page.evaluate(() =>
    performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0),
  );
  expect(bytes).toBeGreaterThan(5000);
  expect(bytes).toBeLessThan(50_000);
});

test("two tabs share a draft, and neither overwrites the other's", async ({ page, context, project }) => {
  await project.show(page, question("Q", form(note, { key: "name", label: "Name" })));
  const other = await context.newPage();
  await other.goto(await project.start());
  await page.getByLabel("Note").fill("from one");
  await expect(other.getByLabel("Note")).toHaveValue("from one");
  await other.getByLabel("Name").fill("from two");
  await expect(page.getByLabel("Name")).toHaveValue("from two");
  await button(page, "Yes").click();
  expect((await project.wait()).value).toEqual({ note: "from one", name: "from two" });
});
