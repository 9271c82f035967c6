import type { Captured } from "../shared/contracts";
import { StepError } from "../shared/protocol";
import type { Job } from "./executor";
import { callPage } from "./page";
import { ownTab } from "./runs";
import { after } from "./waiting";

const PAUSE_MS = 1000 / chrome.tabs.MAX_CAPTURE_VISIBLE_TAB_CALLS_PER_SECOND + 10;

let turn: Promise<unknown> = Promise.resolve();

/** Captures take turns: a window shows one tab, and the browser allows two a second. */
export function captureTab(job: Job): Promise<Captured> {
  const captured = turn.then(() => capture(job));
  const pause = () => after(PAUSE_MS);
  turn = Promise.race([captured.then(pause, pause), after(10_000)]);
  return captured;
}

async function capture({ tabId, runId, signal }: Job): Promise<Captured> {
  signal.throwIfAborted();
  if ((await ownTab(runId)) === tabId) await chrome.tabs.update(tabId, { active: true });
  // This also refuses the browser's own pages, in the usual words.
  await callPage(tabId, "status");
  const windowId = await windowShowing(tabId);
  const dataUrl = await chrome.tabs.captureVisibleTab(windowId, { format: "png" });
  await windowShowing(tabId);
  return { kind: "captured", png: dataUrl.slice(dataUrl.indexOf(",") + 1) };
}

/** The browser captures whichever tab is in front, which must not be some other one. */
async function windowShowing(tabId: number): Promise<number> {
  const { active, windowId } = await chrome.tabs.get(tabId);
  if (active) return windowId;
  throw new StepError("not_visible", "A screenshot needs its tab to stay in front.");
}
