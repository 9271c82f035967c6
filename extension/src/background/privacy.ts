// A page can repeat a password, in its address or in a message. No report repeats it in turn.
import { MASK, type Report } from "../common/contracts";

// A shorter one would be found in ordinary words.
const SHORTEST = 4;
const VERBATIM = new Set(["type", "segment_id", "kind", "code", "png", "downloads"]);

const typed = new Map<string, Set<string>>();

export function keepPrivate(runId: string, value: string): void {
  if (value.length < SHORTEST) return;
  const inQuery = new URLSearchParams({ value }).toString().slice("value=".length);
  typed.set(
    runId,
    new Set([...(typed.get(runId) ?? []), value, inQuery, encodeURIComponent(value)]),
  );
}

export function forgetPrivate(runId: string): void {
  typed.delete(runId);
}

export function masked(runId: string, report: Report): Report {
  const values = typed.get(runId);
  if (!values) return report;
  return JSON.parse(JSON.stringify(report), (key, text) => {
    if (typeof text !== "string" || VERBATIM.has(key)) return text;
    const origin = key === "url" ? (text.match(/^https?:\/\/[^/]*/)?.[0] ?? "") : "";
    return (
      origin +
      [...values].reduce((rest, value) => rest.replaceAll(value, MASK), text.slice(origin.length))
    );
  });
}
