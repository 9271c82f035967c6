// Carries out a segment's operations in order, with one report for each.
import type { Report, Segment, TabState } from "../common/contracts";
import type { Paired } from "../common/pairing";
import { messageOf, type Operation, StepError, type Yield } from "../common/protocol";
import { webUrl } from "../common/urls";
import { writeClipboard } from "./clipboard";
import { saveFile } from "./downloads";
import { loadUrl, openTab } from "./navigation";
import { awaitChange, callPage, observe, restrictedPage } from "./page";
import { signalOf } from "./runs";
import { captureTab } from "./screenshot";
import { aborted } from "./waiting";

// Deadlines are kept here because a dialog or a busy script freezes the page's own timers.
const DEADLINE_S = 30;
const SAVE_DEADLINE_S = 240;
const DONE = { kind: "done" } as const;

export interface Job {
  runId: string;
  tabId: number;
  paired: Paired;
  /** Aborted when the operation is over, one way or another. */
  signal: AbortSignal;
}

export async function carryOut(
  segment: Segment,
  paired: Paired,
  send: (report: Report) => void,
): Promise<void> {
  const runEnded = signalOf(segment.run_id);
  const tabId = segment.tab_id ?? chrome.tabs.TAB_ID_NONE;
  const job: Job = { runId: segment.run_id, tabId, paired, signal: runEnded };
  const report = async (outcome: Pick<Report, "facts" | "failure">) =>
    send({ type: "report", segment_id: segment.id, tab: await stateOf(job.tabId), ...outcome });

  try {
    if (segment.tab_id !== null) await checkPlace(segment, segment.tab_id);
    for (const operation of segment.operations) {
      runEnded.throwIfAborted();
      await report({ facts: await withDeadline(operation, job, runEnded), failure: null });
    }
  } catch (error) {
    if (runEnded.aborted) return;
    const isTabGone = job.tabId !== chrome.tabs.TAB_ID_NONE && !(await stateOf(job.tabId));
    const { code, message } = isTabGone ? tabClosed() : asStepError(error);
    await report({ facts: null, failure: { code, message } });
  }
}

async function withDeadline(operation: Operation, job: Job, runEnded: AbortSignal): Promise<Yield> {
  const seconds = operation.op === "save_file" ? SAVE_DEADLINE_S : DEADLINE_S;
  const over = new AbortController();
  const timer = setTimeout(() => over.abort(timedOut(operation, seconds)), seconds * 1000);
  const onClosed = (tabId: number) => tabId === job.tabId && over.abort(tabClosed());
  chrome.tabs.onRemoved.addListener(onClosed);
  job.signal = AbortSignal.any([over.signal, runEnded]);
  try {
    return (await Promise.race([perform(operation, job), aborted(job.signal)])) ?? DONE;
  } finally {
    clearTimeout(timer);
    chrome.tabs.onRemoved.removeListener(onClosed);
    over.abort();
  }
}

function perform(operation: Operation, job: Job): Promise<Yield | undefined> {
  switch (operation.op) {
    case "open_tab":
      return openTab(operation, job);
    case "load_url":
      return loadUrl(operation, job);
    case "scroll":
      return callPage(job.tabId, "scroll", operation);
    case "observe":
      return observe(operation, job);
    case "await_change":
      return awaitChange(operation, job);
    case "capture_tab":
      return captureTab(job);
    case "save_file":
      return saveFile(operation, job);
    case "write_clipboard":
      return writeClipboard(operation);
  }
}

async function stateOf(tabId: number): Promise<TabState | null> {
  if (tabId === chrome.tabs.TAB_ID_NONE) return null;
  const tab = await chrome.tabs.get(tabId).catch(() => undefined);
  return tab ? { id: tabId, url: tab.url ?? "", title: tab.title ?? "" } : null;
}

/** A browser may let the extension into local files, but a run stays on the web. */
async function checkPlace({ origin, operations }: Segment, tabId: number): Promise<void> {
  const { url = "" } = await chrome.tabs.get(tabId);
  if (origin && webUrl(url)?.origin !== origin) {
    throw new StepError("wrong_origin", `The tab has left ${origin}, so the run did not go on.`);
  }
  if (!/^https?:/.test(url) && operations[0]?.op !== "load_url") throw restrictedPage();
}

function tabClosed(): StepError {
  return new StepError("tab_closed", "The tab was closed during the run.");
}

function timedOut(operation: Operation, seconds: number): StepError {
  const what =
    operation.op === "save_file" ? "The download did not finish" : "The page did not answer";
  const hint = operation.op === "save_file" ? "" : "; it may be stuck, or showing a dialog";
  return new StepError("timeout", `${what} within ${seconds} seconds${hint}.`);
}

function asStepError(error: unknown): StepError {
  if (error instanceof StepError) return error;
  return new StepError("unavailable", `The browser refused: ${messageOf(error)}`);
}
