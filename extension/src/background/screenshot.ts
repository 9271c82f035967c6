import type { Captured } from "../common/contracts";
import { StepError } from "../common/protocol";
import type { Job } from "./executor";
import { callPage } from "./page";
import { ownTab } from "./runs";
import { aborted, after } from "./waiting";

const PAUSE_MS = 1000 / chrome.tabs.MAX_CAPTURE_VISIBLE_TAB_CALLS_PER_SECOND + 10;

let quotaRestored = Promise.resolve();

/** A window shows one tab, so whatever brings one to the front takes turns with screenshots. */
export async function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  return navigator.locks.request("front tab", work);
}

export async function captureTab(job: Job): Promise<Captured> {
  // This refuses the browser's error page, which is no picture of the site.
  await callPage(job.tabId, "status");
  return inTurn(() => Promise.race([capture(job), aborted(job.signal)]));
}

async function capture({ tabId, runId }: Job): Promise<Captured> {
  await quotaRestored;
  if ((await ownTab(runId)) === tabId) await chrome.tabs.update(tabId, { active: true });
  const windowId = await windowShowing(tabId);
  quotaRestored = after(PAUSE_MS);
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
