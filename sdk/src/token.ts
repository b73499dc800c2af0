import { recall, remember } from "./storage.ts";

let token = "";

/** Takes the token, or a one-use code for it, out of the address bar. */
export async function findToken(): Promise<string> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const code = fragment.get("code");
  const given = fragment.get("token") ?? (code ? await redeem(code) : undefined);
  if (fragment.has("token") || code) history.replaceState(history.state, "", location.pathname + location.search);
  if (given) remember("localStorage", "token", given);
  // This tab's own comes first: another project may have had the port since.
  token = given || token || recall<string>("sessionStorage", "token") || recall<string>("localStorage", "token") || "";
  if (token) remember("sessionStorage", "token", token);
  return token;
}

async function redeem(code: string): Promise<string | undefined> {
  const response = await fetch("/_api/redeem", { method: "POST", body: JSON.stringify({ code }) });
  return ((await response.json()) as { token?: string }).token;
}
