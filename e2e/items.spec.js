import { button, expect, heading, list, test } from "./harness.js";

const item = (page, n) => page.locator(".item").filter({ has: page.getByText(`Item ${n}`, { exact: true }) });

test("forty quick clicks are forty answers", async ({ page, project }) => {
  await project.show(page, list(40));
  await page.locator(".item").evaluateAll((items) => {
    for (const [n, row] of items.entries()) row.querySelectorAll("[aria-pressed]")[n % 2].click();
  });
  await expect(page.locator(".item[data-stage=saved]")).toHaveCount(40);
  const chosen = Array.from({ length: 40 }, (_, n) => (n % 2 ? "No" : "Yes"));
  await expect(page.locator("[aria-pressed=true]")).toHaveText(chosen);
  expect((await project.wait()).actions.map(({ action_id }) => action_id)).toEqual(
    chosen.map((label) => label.toLowerCase()),
  );
  await expect(page.getByText("All 40 decided")).toBeVisible();
});

test("an answer can be changed or undone until it is collected", async ({ page, project }) => {
  await project.show(page, list(3));
  await button(item(page, 0), "Yes").click();
  await button(item(page, 0), "No").click();
  await button(item(page, 1), "Yes").click();
  await expect(page.getByText("1 of 3 left")).toBeVisible();
  await button(item(page, 1), "Undo").click();
  await expect(page.getByText("2 of 3 left")).toBeVisible();
  await expect.poll(() => project.actions().actions.map(({ action_id }) => action_id)).toEqual(["no"]);
  await project.wait();
  await expect(item(page, 0)).toContainText("Delivered");
  await expect(button(item(page, 0), "Undo")).toHaveCount(0);
  await expect(button(item(page, 0), "Yes")).toBeDisabled();
});

test("all remaining covers items that are not drawn yet, and obeys the filter", async ({ page, project }) => {
  const ask = project.spawn("owg", ["ask"], { input: JSON.stringify(list(3000)) });
  await page.goto(await ask.url);
  await page.getByLabel("Filter").fill("Item 299");
  await button(page, "No all remaining (11)").click();
  await page.getByLabel("Filter").fill("");
  await button(page, "Yes all remaining (2,989)").click();
  const { items } = (await ask).json;
  expect(Object.keys(items)).toHaveLength(3000);
  expect([items.i0, items.i299, items.i2999]).toEqual(["yes", "no", "no"]);
});

test("superseded decisions are sent again in one click", async ({ page, project }) => {
  await project.show(page, list(3));
  await button(item(page, 0), "Yes").click();
  await button(item(page, 2), "No").click();
  await expect(page.locator(".item[data-stage=saved]")).toHaveCount(2);
  expect((await project.write(list(3, "Renamed"))).stderr).toContain("superseded 2 answers");
  await expect(heading(page)).toHaveText("Renamed");
  await expect(item(page, 2)).toContainText("Earlier: No");
  await button(page, "Send them again").click();
  expect((await project.wait()).items).toEqual({ i0: "yes", i2: "no" });
  await expect(button(page, "Send them again")).toHaveCount(0);
});

test("scrolling reaches the end of a long list", async ({ page, project }) => {
  await project.show(page, list(600));
  await expect(async () => {
    await page.keyboard.press("End");
    await expect(item(page, 599)).toBeInViewport({ timeout: 200 });
  }).toPass({ intervals: [0] });
});
