// Carries out a segment's operations in order, with one report for each.
import type { Report, Segment, TabState } from "../common/contracts";
import type { Paired } from "../common/pairing";
import { hasCode, messageOf, type Operation, StepError, type Yield } from "../common/protocol";
import { webUrl } from "../common/urls";
import { filledAhead } from "./filling";
import type { Job } from "./job";
import { hasBegun, noteOutcome, recalled } from "./journal";
import { perform } from "./operations";
import { restrictedPage, tellFrame } from "./page";
import { masked } from "./privacy";
import { signalOf } from "./runs";
import { aborted, listen } from "./waiting";

// Deadlines are kept here because a dialog or a busy script freezes the page's own timers.
const DEADLINE_S = 30;
const LONGER_DEADLINES_S: Partial<Record<Operation["op"], number>> = {
  save_file: 240,
  fetch_files: 240,
  await_target: 270,
  capture_tab: 90,
  set_field: 60,
  set_fields: 120,
  click: 60,
  submit: 60,
  press: 60,
  give_files: 60,
  move_list: 60,
  turn_page: 60,
  visit_pages: 270,
};
// These serve a step, and are no second try at it.
const SERVING = new Set<Operation["op"]>(["seek_barrier", "read_profile", "pin_elements"]);
const DONE = { kind: "done" } as const;

export async function carryOut(
  segment: Segment,
  paired: Paired,
  send: (report: Report) => void,
): Promise<void> {
  const { run_id: runId, step, mandate, operations } = segment;
  const runEnded = signalOf(runId);
  const tabId = segment.tab_id ?? chrome.tabs.TAB_ID_NONE;
  const over = new AbortController();
  const job: Job = {
    runId,
    tabId,
    step,
    mandate,
    paired,
    following: [],
    watching: [],
    segmentEnded: over.signal,
    signal: runEnded,
  };
  let tab: TabState | null = null;
  const report = async (outcome: Pick<Report, "facts" | "failure">, isSameTab = false) => {
    tab = (isSameTab && tab) || (await stateOf(job.tabId));
    send(await masked<Report>(runId, { type: "report", segment_id: segment.id, tab, ...outcome }));
  };

  try {
    for (const [index, operation] of operations.entries()) {
      runEnded.throwIfAborted();
      job.step = step + index;
      job.following = operations.slice(index + 1);

      let facts = SERVING.has(operation.op) ? undefined : await recalled(job);
      if (!facts && index === 0 && segment.tab_id !== null)
        await checkPlace(segment, segment.tab_id);
      facts ??= await withDeadline(operation, job, runEnded);
      if (hasBegun(job)) noteOutcome(job, await masked(runId, facts));
      await report({ facts, failure: null }, filledAhead.has(operation));
    }
  } catch (error) {
    if (runEnded.aborted) return;
    const isTabGone = job.tabId !== chrome.tabs.TAB_ID_NONE && !(await stateOf(job.tabId));
    const isKnown = !hasCode(error, "unknown_outcome");
    await report({
      facts: null,
      failure: (isTabGone && isKnown ? tabClosed() : asStepError(error)).failure,
    });
  } finally {
    over.abort();
    const frames = new Map(job.watching.map((frame) => [`${frame.tabId} ${frame.frameId}`, frame]));
    for (const frame of frames.values()) tellFrame(frame.tabId, frame.frameId, "standDown");
  }
}

async function withDeadline(operation: Operation, job: Job, runEnded: AbortSignal): Promise<Yield> {
  const seconds = LONGER_DEADLINES_S[operation.op] ?? DEADLINE_S;
  const over = new AbortController();
  const timer = setTimeout(() => over.abort(timedOut(operation, seconds, job)), seconds * 1000);
  const onClosed = (tabId: number) => tabId === job.tabId && over.abort(tabClosed());
  listen(chrome.tabs.onRemoved, onClosed, over.signal);
  job.signal = AbortSignal.any([over.signal, runEnded]);
  try {
    return (await Promise.race([perform(operation, job), aborted(job.signal)])) ?? DONE;
  } finally {
    clearTimeout(timer);

    over.abort();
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
  if (!/^https?:/.test(url) && !/^(load_|show_tab)/.test(operations[0]?.op ?? ""))
    throw restrictedPage();
}

function tabClosed(): StepError {
  return new StepError("tab_closed", "The tab was closed during the run.");
}

function timedOut({ op }: Operation, seconds: number, job: Job): StepError {
  if (op === "save_file" || op === "fetch_files") {
    return new StepError("timeout", `The download did not finish within ${seconds} seconds.`);
  }
  const message = `The page did not answer within ${seconds} seconds; it may be stuck, or showing a dialog.`;
  return new StepError(hasBegun(job) ? "unknown_outcome" : "timeout", message);
}

function asStepError(error: unknown): StepError {
  if (error instanceof StepError) return error;
  return new StepError("unavailable", `The browser refused: ${messageOf(error)}`);
}
