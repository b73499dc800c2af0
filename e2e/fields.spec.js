import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { effectsOf } from "../apps/dynamic/model/behaviors.ts";
import { button, checkout, expect, expectAccessible, form, heading, outcome, question, test } from "./harness.js";

test("the page's evaluator agrees with Go's on every case", () => {
  for (const { fields, behaviors, values, ...want } of JSON.parse(
    readFileSync(`${checkout}/contract/state/testdata/behaviors.json`),
  )) {
    const { hidden, disabled } = effectsOf(
      { behaviors },
      fields.map(({ key }) => ({ key, owner: "", value: values[key] ?? "" })),
    );
    expect({ hidden: [...hidden].sort(), disabled: [...disabled].sort() }, JSON.stringify(behaviors)).toEqual(want);
  }
});

test("a hidden field is neither required nor returned", async ({ page, project }) => {
  await project.show(page, {
    ...question(
      "Q",
      form(
        { key: "more", label: "More", type: "checkbox" },
        { key: "why", label: "Why", required: true },
        { key: "sure", label: "Sure", type: "checkbox" },
      ),
    ),
    behaviors: [
      { when: { field: "more", checked: true }, show: ["why"] },
      { when: { field: "sure", unchecked: true }, disable: ["yes"] },
    ],
  });
  await expect(button(page, "Yes")).toBeDisabled();
  await page.getByLabel("Sure").check();
  await page.getByLabel("More").check();
  await page.getByLabel("Why").fill("second thoughts");
  await page.getByLabel("More").uncheck();
  await expect(page.getByLabel("Why")).toHaveCount(0);
  await button(page, "Yes").click();
  expect((await project.wait()).value).toEqual({ more: false, sure: true });
});

test("each further field returns its type", async ({ page, project }) => {
  await project.show(
    page,
    question(
      "Q",
      form(
        { key: "radio", label: "Colour", type: "radio", options: ["red"], other: true },
        { key: "slider", label: "Share", type: "slider", min: 10, max: 20, step: 5, unit: "%" },
        { key: "date", label: "Day", type: "date", min: "2027-03-01" },
        { key: "time", label: "Moment", type: "datetime" },
        { key: "team", label: "Team", type: "autocomplete", options: ["billing"] },
        { key: "file", label: "Nothing attached", type: "file" },
      ),
    ),
  );
  await page.getByLabel("Other").check();
  await page.getByLabel("Colour: Other").fill("teal");
  await page.getByLabel("Share").press("ArrowRight");
  await page.getByLabel("Day").fill("2027-02-01");
  await page.getByLabel("Moment").pressSequentially("03");
  await page.getByLabel("Team").fill("bill");
  await button(page, "Yes").click();
  for (const text of ["Choose 2027-03-01 or later.", "Enter a whole date and time.", "Choose one of the options."])
    await expect(page.getByText(text)).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Day").fill("2027-03-02");
  await page.getByLabel("Moment").fill("2027-03-02T09:30");
  await page.getByLabel("Team").fill("billing");
  await button(page, "Yes").click();
  expect((await project.wait()).value).toEqual({
    radio: "teal",
    slider: 15,
    date: "2027-03-02",
    time: "2027-03-02T09:30",
    team: "billing",
    file: null,
  });
});

test("a password never reaches the browser's storage", async ({ page, project }) => {
  await project.show(page, question("Q", form({ key: "p", label: "Password", type: "password" })));
  await page.getByLabel("Password").fill("hunter2");
  await project.owg("stop");
  await button(page, "Yes").click();
  await expect(outcome(page)).toContainText("Not sent yet");
  expect(await page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]))).not.toContain(
    "hunter2",
  );
  await project.start();
  expect((await project.wait()).value).toEqual({ p: "hunter2" });
});

test("files are picked, dropped and pasted, and survive a reload", async ({ page, project }) => {
  await project.show(
    page,
    question("Q", form({ key: "f", label: "Evidence", type: "file", multiple: true, maxSize: 100 })),
  );
  const input = page.getByLabel("Evidence");
  await input.setInputFiles([
    { name: "my notes.txt", mimeType: "text/plain", buffer: Buffer.from("picked") },
    { name: "big.txt", mimeType: "text/plain", buffer: Buffer.alloc(101) },
  ]);
  await expect(page.getByText("big.txt was not attached. The limit is 100 B.")).toBeVisible();
  await input.evaluate((element) => {
    const holding = (name) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([name], name, { type: "image/png" }));
      return transfer;
    };
    element.dispatchEvent(new DragEvent("drop", { dataTransfer: holding("dropped.png") }));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData: holding("pasted.png"), bubbles: true }));
  });
  await expect(page.locator(".attached")).toHaveCount(3);
  await page.reload();
  await button(page, "Remove dropped.png").click();
  await button(page, "Yes").click();
  const [picked, pasted] = (await project.wait()).value.f;
  expect(picked).toMatchObject({
    name: "my notes.txt",
    type: "text/plain",
    size: 6,
    sha256: createHash("sha256").update("picked").digest("hex"),
  });
  expect(readFileSync(pasted.path, "utf8")).toBe("pasted.png");
});

test("ask --schema returns a value of the schema", async ({ page, project }) => {
  const user = {
    type: "object",
    required: ["mail"],
    properties: { mail: { type: "string", title: "Mail", format: "email" }, admin: { type: "boolean" } },
  };
  const db = {
    type: "object",
    title: "Database",
    properties: { port: { type: "integer", title: "Port", default: 5432, maximum: 65535 } },
  };
  project.put(
    "s.json",
    JSON.stringify({
      title: "Service",
      properties: { db, tags: { type: "array", items: { type: "string" } }, users: { type: "array", items: user } },
    }),
  );
  const ask = project.run("ask", "--schema", "s.json");
  await page.goto(await ask.url);
  await page.getByLabel("Database › Port").fill("70000");
  await page.getByLabel("tags").fill("a\nb c");
  await button(page, "Add a row").click();
  await page.getByLabel("Mail").fill("ada@example.com");
  await button(page, "Submit").click();
  await expect(page.getByText("Enter 65535 or less.")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Database › Port").fill("7000");
  await button(page, "Submit").click();
  expect((await ask).json.value).toEqual({
    db: { port: 7000 },
    tags: ["a", "b c"],
    users: [{ mail: "ada@example.com", admin: false }],
  });
  await expect(page.getByLabel("Database › Port")).toHaveValue("7000");
});

test("the language follows the browser, and switches without losing a draft", async ({ browser, project }) => {
  const page = await browser.newPage({ locale: "ko-KR" });
  await project.show(page, question("Q", form({ key: "n", label: "Note" })));
  await expect(page.locator(".badge")).toHaveText("입력 필요");
  await page.getByLabel("Note").fill("초안");
  for (const [code, words] of [
    ["ja", "入力待ち"],
    ["zh", "待输入"],
  ]) {
    await page.locator(".language").selectOption(code);
    await expect(page.locator(".badge")).toHaveText(words);
    await expect(page.locator("html")).toHaveAttribute("lang", code);
  }
  await expect(page.getByLabel("Note")).toHaveValue("초안");
  await expect(heading(page)).toHaveText("Q");
  await page.close();
});
