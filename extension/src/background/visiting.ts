// Reading the pages that rows link to, in background tabs, so that the list stays as it is.
import type { Visited, VisitPages } from "../common/contracts";
import { StepError } from "../common/protocol";
import { isSameSite } from "../common/urls";
import { consentFor } from "./consent";
import type { Job } from "./job";
import { loadUrl } from "./navigation";
import { callPage } from "./page";
import { signalOf } from "./runs";
import { aborted } from "./waiting";

const TABS = 3;
const PAGE_SECONDS = 30;
const DRAWING_MS = 5_000;
const ELSEWHERE = "other sites";

const sideTabs = new Map<string, Promise<chrome.tabs.Tab>[]>();

export async function visitPages({ urls, senses }: VisitPages, job: Job): Promise<Visited> {
  const { url: here = "", windowId } = await chrome.tabs.get(job.tabId);
  if (urls.some((url) => !isSameSite(url, here))) {
    const { isGiven, elements } = await consentFor(job, null);
    if (!isGiven && !elements.includes(ELSEWHERE))
      throw new StepError("needs_approval", "Open the rows' links, which lead to other sites", {
        element: ELSEWHERE,
      });
  }
  const pages: Visited["pages"] = [];
  const waiting = urls.entries();
  const tabs = tabsFor(job.runId, Math.min(TABS, urls.length), windowId);
  await Promise.all(
    tabs.map(async (tab) => {
      const { id: tabId = chrome.tabs.TAB_ID_NONE } = await tab;
      for (const [at, url] of waiting) pages[at] = await visit(url, senses, { ...job, tabId });
    }),
  );
  return { kind: "visited", pages };
}

/** They are kept until the run ends, as making a tab takes longer than loading most pages. */
function tabsFor(runId: string, wanted: number, windowId: number): Promise<chrome.tabs.Tab>[] {
  const tabs = sideTabs.get(runId) ?? [];
  if (!tabs.length) {
    signalOf(runId).addEventListener("abort", () => {
      sideTabs.delete(runId);
      for (const tab of tabs)
        tab.then(({ id = -1 }) => chrome.tabs.remove(id)).catch(() => undefined);
    });
  }
  while (tabs.length < wanted)
    tabs.push(chrome.tabs.create({ url: "about:blank", active: false, windowId }));
  sideTabs.set(runId, tabs);
  return tabs;
}

async function visit(
  url: string,
  senses: VisitPages["senses"],
  job: Job,
): Promise<Visited["pages"][number]> {
  const over = new AbortController();
  const late = new StepError("timeout", `${url} did not load within ${PAGE_SECONDS} seconds.`);
  const timer = setTimeout(() => over.abort(late), PAGE_SECONDS * 1000);
  const signal = AbortSignal.any([job.signal, over.signal]);
  try {
    return [await Promise.race([read(url, senses, { ...job, signal }), aborted(signal)]), null];
  } catch (error) {
    if (job.signal.aborted || !(error instanceof StepError)) throw error;
    return [null, error.failure];
  } finally {
    clearTimeout(timer);
    over.abort();
  }
}

async function read(url: string, senses: VisitPages["senses"], job: Job) {
  const { tabId } = job;
  await loadUrl(url, job);
  let frame = await callPage(tabId, "observe", senses);
  const giveUpAt = Date.now() + DRAWING_MS;
  while (Date.now() < giveUpAt && (await callPage(tabId, "awaitChange", 0, giveUpAt - Date.now())))
    frame = await callPage(tabId, "observe", senses);
  const barrier = frame?.url !== url && (await callPage(tabId, "barrier"));
  if (barrier)
    throw new StepError(
      "blocked",
      `${url} led to a ${barrier === "login" ? "sign-in form" : "CAPTCHA"}.`,
    );
  return frame;
}
