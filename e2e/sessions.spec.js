import { button, expect, expectAccessible, heading, outcome, test } from "./harness.js";

test("one-line questions follow each other in one tab", async ({ page, project }) => {
  const script = project.bash(
    `owg confirm "Go on?"; owg choose red "dark green"; owg choose --multi a b c; owg input "Your name"`,
  );
  await page.goto(await script.url);
  await button(page, "Yes").click();
  await page.getByLabel("dark green").check();
  await button(page, "Submit").click();
  await page.getByLabel("c", { exact: true }).check();
  await page.getByLabel("a", { exact: true }).check();
  await expectAccessible(page);
  await button(page, "Submit").click();
  await expect(page.getByLabel("Your name")).toBeFocused();
  await expect(button(page, "Submit")).toBeEnabled();
  await page.keyboard.type("Ada");
  await page.keyboard.press("Enter");
  expect((await script).stdout).toBe("true\ndark green\na\nc\nAda\n");
});

test("a new question waits in the list while another is being answered", async ({ page, project }) => {
  const first = project.run("input", "First");
  await page.goto(await first.url);
  await page.getByLabel("First").fill("half");
  const second = project.run("confirm", "Second");
  const sessions = page.getByRole("navigation", { name: "Sessions" });
  await expect(sessions.getByRole("link")).toHaveCount(2);
  await expect(page).toHaveTitle(/^\(2\)/);
  await page.keyboard.type(" done");
  await expectAccessible(page);

  await sessions.getByRole("link", { name: "Second" }).click();
  await button(page, "No").click();
  expect(await second.then(({ code, stdout }) => [code, stdout])).toEqual([1, "false\n"]);
  await expect(outcome(page)).toContainText("Delivered");
  await page.getByRole("link", { name: "Next question" }).click();
  await expect(heading(page)).toHaveText("First");
  await button(page, "Submit").click();
  expect((await first).stdout).toBe("half done\n");
});

test("a finished session that is written again comes back", async ({ page, project }) => {
  await page.goto(await project.start());
  for (const title of ["One", "Two"]) {
    await project.write({ title, actions_requested: [{ id: "approve" }] }, "--session", "job");
    await expect(heading(page)).toHaveText(title);
    await project.owg("close", "--session", "job");
    await page.goBack();
    await expect(heading(page)).toHaveText("Nothing to answer yet");
  }
});
