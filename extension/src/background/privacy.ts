// A page can repeat a password, in its address or in a message. No report repeats it in turn.
import { MASK } from "../common/contracts";

// A shorter one would be found in ordinary words.
const SHORTEST = 4;
const VERBATIM = new Set(["type", "segment_id", "kind", "code", "png", "downloads"]);
const KEY = "typed";

// Session storage is never written to disk, and outlasts a worker that is stopped during a run.
const typed = chrome.storage.session
  .get<Record<string, Record<string, string[]>>>(KEY)
  .then((stored) => new Map(Object.entries(stored[KEY] ?? {})));

async function change(runId: string, to: (values: string[]) => string[]): Promise<void> {
  const byRun = await typed;
  const values = to(byRun.get(runId) ?? []);
  if (values.length) byRun.set(runId, values);
  else if (!byRun.delete(runId)) return;
  await chrome.storage.session.set({ [KEY]: Object.fromEntries(byRun) });
}

export async function keepPrivate(runId: string, value: string): Promise<void> {
  if (value.length < SHORTEST) return;
  const inQuery = new URLSearchParams({ value }).toString().slice("value=".length);
  await change(runId, (values) => [
    ...new Set([...values, value, inQuery, encodeURIComponent(value)]),
  ]);
}

export function forgetPrivate(runId: string): Promise<void> {
  return change(runId, () => []);
}

export async function masked<Facts extends object>(runId: string, facts: Facts): Promise<Facts> {
  const values = (await typed).get(runId);
  if (!values) return facts;
  return JSON.parse(JSON.stringify(facts), (key, text) => {
    if (typeof text !== "string" || VERBATIM.has(key)) return text;
    const origin = key === "url" ? (text.match(/^https?:\/\/[^/]*/)?.[0] ?? "") : "";
    return (
      origin +
      values.reduce((rest, value) => rest.replaceAll(value, MASK), text.slice(origin.length))
    );
  });
}
