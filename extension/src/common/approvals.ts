// The extension's own record of what its user approved, so that it need not take the server's word.
import type { Gate, SeriesApproval } from "./contracts";
import { webUrl } from "./urls";

type Licence = Pick<SeriesApproval, "gates" | "origins">;

const COLUMN = /\{[^{}]+\}/;

const keyFor = (runId: string) => `approved:${runId}`;
const licenceKey = (seriesId: string) => `licence:${seriesId}`;

export async function approvedHere(runId: string): Promise<Gate[]> {
  const key = keyFor(runId);
  return (await chrome.storage.session.get<Record<string, Gate[]>>(key))[key] ?? [];
}

export async function recordApproval(runId: string, gates: Gate[]): Promise<void> {
  await chrome.storage.session.set({ [keyFor(runId)]: [...(await approvedHere(runId)), ...gates] });
}

export function recordLicence(seriesId: string, { gates, origins }: Licence): Promise<void> {
  return chrome.storage.session.set({ [licenceKey(seriesId)]: { gates, origins } });
}

/** Those of a row's gates that its series was approved for here, with the row's cells put in. */
export async function licensed(seriesId: string, asked: Gate[]): Promise<Gate[]> {
  const key = licenceKey(seriesId);
  const licence = (await chrome.storage.session.get<Record<string, Licence>>(key))[key];
  return asked.filter(
    (gate) =>
      licence?.origins.includes(gate.origin ?? webUrl(gate.values.url)?.origin ?? "") &&
      licence.gates.some(
        ({ step, target, values }) =>
          step === gate.step && fits(target, gate.target) && fits(values.url, gate.values.url),
      ),
  );
}

function fits(pattern: unknown, value: unknown): boolean {
  if (typeof pattern === "string" && typeof value === "string") {
    const pieces = pattern.split(COLUMN).map((piece) => piece.replace(/\W/g, "\\$&"));
    return new RegExp(`^${pieces.join(".*")}$`, "s").test(value);
  }
  if (!(pattern instanceof Object && value instanceof Object))
    return (pattern ?? null) === (value ?? null);
  return Object.keys({ ...pattern, ...value }).every((key) =>
    fits(Reflect.get(pattern, key), Reflect.get(value, key)),
  );
}

/** A series ends as a run does, under an id of its own. */
export function forgetApprovals(id: string): Promise<void> {
  return chrome.storage.session.remove([keyFor(id), licenceKey(id)]);
}
