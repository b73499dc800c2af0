// A scratch project, a browser, and clocks that both sides share.
import { type ChildProcess, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import type { Browser, Locator, Page } from "@playwright/test";

export const checkout = resolve(".");
const bin = process.env.OWG_TEST_BIN ?? join(checkout, "bin");

/** Milliseconds since the epoch, as finely as a page can read them too. */
export const now = (): number => performance.timeOrigin + performance.now();

export const pause = (ms: number): Promise<void> => new Promise((done) => setTimeout(done, ms));

export interface Finished {
  stdout: string;
  ms: number;
  endedAt: number;
}

export class Rig {
  readonly dir = mkdtempSync(join(tmpdir(), "owg-bench-"));
  readonly #browser: Browser;
  readonly #pages: Page[] = [];
  readonly #children = new Set<ChildProcess>();
  readonly env = {
    ...process.env,
    PATH: bin + delimiter + process.env.PATH,
    OWG_BROWSER: "none",
    OWG_HOME: join(this.dir, ".home"),
  };

  constructor(browser: Browser) {
    this.#browser = browser;
  }

  put(name: string, content: unknown): string {
    mkdirSync(dirname(join(this.dir, name)), { recursive: true });
    writeFileSync(join(this.dir, name), typeof content === "string" ? content : JSON.stringify(content));
    return name;
  }

  /** Runs a program from spawn to exit. It must end with code 0 unless the rig ends it. */
  run(program: string, ...args: string[]): Promise<Finished> & { child: ChildProcess } {
    const startedAt = now();
    const path = program === "owg" || program === "floor" ? join(bin, program) : program;
    const child = spawn(path, args, { cwd: this.dir, env: this.env });
    this.#children.add(child);
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"] as const) child[stream].on("data", (text) => (output[stream] += text));
    const finished = new Promise<Finished>((done, fail) => {
      let endedAt = 0;
      child.on("exit", () => (endedAt = now()));
      child.on("close", (code) => {
        this.#children.delete(child);
        if (code) fail(new Error(`${program} ${args.join(" ")} exited ${code}: ${output.stderr}`));
        else done({ stdout: output.stdout, ms: endedAt - startedAt, endedAt });
      });
    });
    return Object.assign(finished, { child });
  }

  async time(program: string, ...args: string[]): Promise<number> {
    return (await this.run(program, ...args)).ms;
  }

  async newPage(): Promise<Page> {
    const page = await this.#browser.newPage({ viewport: { width: 1280, height: 800 } });
    this.#pages.push(page);
    return page;
  }

  /** Starts the server and opens its page. */
  async open(): Promise<Page> {
    const page = await this.newPage();
    await page.goto((await this.run("owg", "start")).stdout.trim());
    await page.locator(".question").waitFor();
    return page;
  }

  async serverPID(): Promise<number> {
    return JSON.parse((await this.run("owg", "status", "--json")).stdout).pid;
  }

  async dispose(): Promise<void> {
    for (const child of this.#children) child.kill();
    for (const page of this.#pages) await page.close();
    await this.run("owg", "stop");
    rmSync(this.dir, { recursive: true, force: true });
  }
}

/** Arms the page, and returns a function that gives the time at which the text entered the DOM, or was painted. */
export async function whenShown(
  page: Page,
  selector: string,
  text: string,
  painted = false,
): Promise<() => Promise<number>> {
  const armed = await page.evaluateHandle(
    ({ selector, text, painted }) => ({
      at: new Promise<number>((done) => {
        const stamp = () => done(performance.timeOrigin + performance.now());
        const observer = new MutationObserver(() => {
          if (!document.querySelector(selector)?.textContent?.includes(text)) return;
          observer.disconnect();
          if (painted) requestAnimationFrame(() => setTimeout(stamp));
          else stamp();
        });
        observer.observe(document, { subtree: true, childList: true, characterData: true });
      }),
    }),
    { selector, text, painted },
  );
  return () => armed.evaluate(({ at }) => at);
}

/** A Linux process's resident memory in MB, now or at its peak. */
export const memoryMB = (pid: number, kind: "VmRSS" | "VmHWM" = "VmRSS"): number =>
  Number(new RegExp(`${kind}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;

/** Clicks from inside the page, and returns when it did. */
export const clickNow = (button: Locator): Promise<number> =>
  button.evaluate((element: HTMLElement) => {
    const at = performance.timeOrigin + performance.now();
    element.click();
    return at;
  });
