// What this browser holds for each unfinished run, and the badge that shows them.

import { forgetApprovals } from "../common/approvals";
import { isUnfinished, type RunStatus } from "../common/protocol";
import { forgetRun, keepOnly } from "./journal";
import { forgetPrivate } from "./privacy";
import { prepareSpareTab } from "./spare-tab";

const BADGES = {
  awaiting_confirmation: { text: "!", color: "#b45309" },
  running: { text: "…", color: "#4f46e5" },
  succeeded: { text: "✓", color: "#15803d" },
  failed: { text: "✕", color: "#b91c1c" },
  cancelled: { text: "", color: "#000000" },
  recording: { text: "REC", color: "#dc2626" },
  reviewing: { text: "■", color: "#b45309" },
};
// Drawing the toolbar for each state of a quick run would slow the run, and only flicker.
const BADGE_DELAY_MS = 150;
const OWN_TAB = "tab:";

export const RUN_ENDED = new Error("The run has ended.");

let badgeTimer: ReturnType<typeof setTimeout> | undefined;
let recorder: "recording" | "reviewing" | undefined;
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

interface RunTabs {
  opened: number[];
  /** The tabs that it has been in, the latest last. */
  visited: number[];
  /** It did not start in a tab of the user's, so those that it opened close when it ends. */
  isTemporary: boolean;
}

/** Kept in session storage, so that the tabs are still closed after the worker restarts. */
export async function tabsOf(runId: string): Promise<RunTabs> {
  const key = OWN_TAB + runId;
  const stored = await chrome.storage.session.get<Record<string, RunTabs>>(key);
  return stored[key] ?? { opened: [], visited: [], isTemporary: false };
}

export async function visitTab(
  runId: string,
  from: number,
  to: number,
  isNew = false,
): Promise<void> {
  const isFirst = from === chrome.tabs.TAB_ID_NONE;
  const tabs = isFirst ? { opened: [], visited: [], isTemporary: true } : await tabsOf(runId);
  const visited = [
    ...tabs.visited.filter((id) => id !== from && id !== to),
    ...(isFirst ? [] : [from]),
    to,
  ];
  const opened = isNew ? [...tabs.opened, to] : tabs.opened;
  await chrome.storage.session.set({ [OWN_TAB + runId]: { ...tabs, opened, visited } });
}

export function adoptTab(runId: string, from: number, to: number): Promise<void> {
  return visitTab(runId, from, to, true);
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
  keepOnly([...statuses.keys()]);
  for (const key of Object.keys(await chrome.storage.session.get(null))) {
    const runId = key.slice(OWN_TAB.length);
    if (key.startsWith(OWN_TAB) && !statuses.has(runId)) release(runId);
  }
}

export async function release(runId: string): Promise<void> {
  statuses.delete(runId);
  controllers.get(runId)?.abort(RUN_ENDED);
  controllers.delete(runId);
  forgetRun(runId);
  forgetApprovals(runId);
  forgetPrivate(runId);
  const { opened, isTemporary } = await tabsOf(runId);
  await chrome.storage.session.remove(OWN_TAB + runId);
  if (!isTemporary) return;
  // The user may have closed one already.
  await Promise.all(opened.map((tabId) => chrome.tabs.remove(tabId).catch(() => undefined)));
  if (!statuses.size) prepareSpareTab();
}

export function noteRecorder(state: typeof recorder): void {
  if (state === recorder) return;
  recorder = state;
  showBadge();
}

/** Shows the unfinished runs, or else how the latest one ended, until the user has seen that. */
export function showBadge(latest: RunStatus = "cancelled"): void {
  const live = [...statuses.values()];
  const waiting = live.find((status) => status === "awaiting_confirmation");
  const shown = recorder === "recording" ? recorder : (waiting ?? live[0] ?? recorder ?? latest);
  const { text, color } = BADGES[shown];
  clearTimeout(badgeTimer);
  badgeTimer = setTimeout(() => {
    chrome.action.setBadgeText({ text });
    chrome.action.setBadgeBackgroundColor({ color });
  }, BADGE_DELAY_MS);
}
