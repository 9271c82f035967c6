// What this browser holds for each unfinished run, and the badge that shows them.
import { isUnfinished, type RunStatus } from "../common/protocol";
import { prepareSpareTab } from "./spare-tab";

const BADGES = {
  awaiting_confirmation: { text: "!", color: "#b45309" },
  running: { text: "…", color: "#4f46e5" },
  succeeded: { text: "✓", color: "#15803d" },
  failed: { text: "✕", color: "#b91c1c" },
  cancelled: { text: "", color: "#000000" },
};
const OWN_TAB = "tab:";

export const RUN_ENDED = new Error("The run has ended.");

const statuses = new Map<string, RunStatus>();
const controllers = new Map<string, AbortController>();

/** Aborted when the run ends, or when the server can no longer hear of it. */
export function signalOf(runId: string): AbortSignal {
  const controller = controllers.get(runId) ?? new AbortController();
  controllers.set(runId, controller);
  return controller.signal;
}

export function interruptAll(): void {
  for (const controller of controllers.values()) controller.abort();
  controllers.clear();
}

/** Kept in session storage, so that the tab is still closed after the worker restarts. */
export function adoptTab(runId: string, tabId: number): Promise<void> {
  return chrome.storage.session.set({ [OWN_TAB + runId]: tabId });
}

export async function ownTab(runId: string): Promise<number | undefined> {
  const key = OWN_TAB + runId;
  return (await chrome.storage.session.get<Record<string, number>>(key))[key];
}

export function noteStatus(runId: string, status: RunStatus): void {
  if (isUnfinished(status)) statuses.set(runId, status);
  else release(runId);
  showBadge(status);
}

export async function catchUp(unfinished: Record<string, RunStatus>): Promise<void> {
  statuses.clear();
  for (const [runId, status] of Object.entries(unfinished)) statuses.set(runId, status);
  showBadge();
  for (const key of Object.keys(await chrome.storage.session.get(null))) {
    const runId = key.slice(OWN_TAB.length);
    if (key.startsWith(OWN_TAB) && !statuses.has(runId)) release(runId);
  }
}

export async function release(runId: string): Promise<void> {
  statuses.delete(runId);
  controllers.get(runId)?.abort(RUN_ENDED);
  controllers.delete(runId);
  const tabId = await ownTab(runId);
  if (tabId === undefined) return;
  await chrome.storage.session.remove(OWN_TAB + runId);
  // The user may have closed it already.
  await chrome.tabs.remove(tabId).catch(() => undefined);
  if (!statuses.size) prepareSpareTab();
}

/** Shows the unfinished runs, or else how the latest one ended, until the user has seen that. */
export function showBadge(latest: RunStatus = "cancelled"): void {
  const live = [...statuses.values()];
  const waiting = live.find((status) => status === "awaiting_confirmation");
  const { text, color } = BADGES[waiting ?? live[0] ?? latest];
  chrome.action.setBadgeText({ text });
  chrome.action.setBadgeBackgroundColor({ color });
}
