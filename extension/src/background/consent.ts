// The extension's side of the gates: nothing gated happens here that the user has not approved.
import { approvedHere, licensed } from "../common/approvals";
import { type Gate, OWN_BROWSER, type Target } from "../common/contracts";
import type { Consent } from "../common/page-api";
import { StepError } from "../common/protocol";
import { webUrl } from "../common/urls";
import type { Job } from "./job";

/** TaskPilot's own browser is the server's, which takes approvals from the terminal as well. */
async function gatesFor(
  { paired, mandate, runId }: Job,
  step: number | null,
): Promise<Gate[] | "all"> {
  const isOwn = paired.device_id === OWN_BROWSER;
  if (isOwn && (mandate.approves_all || step === null)) return "all";
  const ofStep = (gates: Gate[]) => gates.filter((gate) => (gate.step ?? null) === step);
  const claimed = ofStep(mandate.approved);
  if (isOwn || !claimed.length) return claimed;
  return mandate.series_id
    ? licensed(mandate.series_id, claimed)
    : ofStep(await approvedHere(runId));
}

function spelledOut(value: unknown): string {
  if (!value || typeof value !== "object") return JSON.stringify(value ?? null);
  return `{${Object.entries(value)
    .filter(([, part]) => part !== null)
    .map(([key, part]) => `${key}:${spelledOut(part)}`)
    .sort()}}`;
}

export async function consentFor(job: Job, target: Target | null): Promise<Consent> {
  // A pinned target was chosen by a model or a recording, and not by the user's words.
  const isOwnSentence = job.mandate.is_own_sentence && !target?.marks;
  const gates = await gatesFor(job, job.step);
  if (gates === "all" || !gates.length)
    return { isGiven: gates === "all", elements: [], isOwnSentence };
  const origin = webUrl((await chrome.tabs.get(job.tabId)).url)?.origin;
  const fitting = gates.filter(
    (gate) => gate.origin === origin && spelledOut(gate.target) === spelledOut(target),
  );
  return {
    isGiven: fitting.some(({ element }) => typeof element !== "string"),
    elements: fitting.flatMap(({ element }) => element ?? []),
    isOwnSentence,
  };
}

export async function requireConsent(
  job: Job,
  target: Target | null,
  label: string,
): Promise<void> {
  if (!(await consentFor(job, target)).isGiven) throw new StepError("needs_approval", label);
}

/** A run's first address is approved with the whole run, which belongs to no step. */
export async function requireAddress(job: Job, url: string): Promise<void> {
  const gates = await gatesFor(job, job.tabId === chrome.tabs.TAB_ID_NONE ? null : job.step);
  if (gates === "all" || gates.some((gate) => webUrl(gate.values.url)?.href === url)) return;
  throw new StepError("needs_approval", "Leave this page for another address");
}
