// Loading an address, and knowing whether it really loaded.

import { hasCode, StepError } from "../common/protocol";
import { webUrl } from "../common/urls";
import type { Job } from "./job";

import { callPage } from "./page";
import { adoptTab, RUN_ENDED, release } from "./runs";
import { inTurn } from "./screenshot";
import { takeSpareTab } from "./spare-tab";
import { trafficOf } from "./traffic";
import { after, listen } from "./waiting";

// Once the document is parsed, its images and data get this long. Some requests never end.
const SETTLE_MS = 3_000;
// A page that is fetching, and also shows that it is busy, gets this long.
const BUSY_MS = 15_000;
const NETWORK_FAULTS: [RegExp, string][] = [
  [/NAME_NOT_RESOLVED/, "no site has that name"],
  [/CONNECTION_REFUSED/, "the connection was refused"],
  [/TIMED_OUT/, "it did not answer"],
  [/INTERNET_DISCONNECTED/, "this machine is offline"],
  [/CERT|SSL/, "its secure connection could not be verified"],
  [/AUTH_CREDENTIALS/, "it asks for a user name and password"],
  [/UNSAFE_PORT/, "browsers refuse that port"],
  [/HTTP_RESPONSE_CODE/, "it answered with an HTTP error"],
  [/ABORTED/, "it is a download or was stopped, so there is no page"],
];

interface Navigation {
  tabId: number;
  frameId: number;
  url: string;
}

export function openTab(url: string, job: Job): Promise<undefined> {
  const from = job.tabId;
  job.tabId = chrome.tabs.TAB_ID_NONE;
  return load(url, job, (href) => inTurn(() => beginInOwnTab(href, from, job)));
}

async function beginInOwnTab(url: string, from: number, job: Job): Promise<void> {
  const { runId, signal } = job;
  const spare = await takeSpareTab();
  job.tabId = spare ?? (await newTab(url))?.id ?? chrome.tabs.TAB_ID_NONE;
  if (!signal.aborted) trafficOf(job);
  if (spare) await chrome.tabs.update(spare, { url, active: true });
  await adoptTab(runId, from, job.tabId);
  if (signal.aborted) await release(runId);
}

export function loadUrl(url: string, job: Job): Promise<undefined> {
  trafficOf(job);
  return load(url, job, (href) => chrome.tabs.update(job.tabId, { url: href }));
}

/** Waits for the page that the tab has just gone to. Gives its HTTP status. */
export function arrival(job: Job): Promise<number> {
  return settled({ loaded: callPage(job.tabId, "loaded").catch(() => undefined) }, job);
}

export function causeOf(error: string): string {
  return NETWORK_FAULTS.find(([pattern]) => pattern.test(error))?.[1] ?? error;
}

/** A browser can be running with no window open. */
function newTab(url: string): Promise<chrome.tabs.Tab | undefined> {
  const inNewWindow = async () => (await chrome.windows.create({ url }))?.tabs?.[0];
  return chrome.tabs.create({ url }).catch(inNewWindow);
}

async function load(
  address: string,
  job: Job,
  begin: (href: string) => Promise<unknown>,
): Promise<undefined> {
  const url = webUrl(address);
  if (!url) throw new StepError("forbidden_url", "TaskPilot opens only http and https addresses.");

  const tab = job.tabId < 0 ? undefined : await chrome.tabs.get(job.tabId);
  const leaving = [tab?.url ?? "", tab?.pendingUrl ?? ""].filter((old) => old !== url.href);
  const progress = follow(url, leaving, job);
  await begin(url.href);
  const status = await settled(await progress, job);
  if (status >= 400) throw new StepError("http_error", `${url.href} answered with HTTP ${status}.`);
}

/** Resolves when the document is parsed, with a promise of its load event. */
function follow(url: URL, leaving: string[], job: Job): Promise<{ loaded: Promise<void> }> {
  const parsed = Promise.withResolvers<{ loaded: Promise<void> }>();
  const loaded = Promise.withResolvers<void>();
  const { webNavigation } = chrome;
  let isCommitted = false;

  const on = <Details extends Navigation>(
    event: chrome.events.Event<(details: Details) => void>,
    handle: (details: Details) => unknown,
  ) =>
    listen(
      event,
      (details) =>
        details.tabId === job.tabId &&
        details.frameId === 0 &&
        details.url !== "about:blank" &&
        handle(details),
      job.signal,
    );
  const arrive = () => parsed.resolve({ loaded: loaded.promise });
  const complete = () => {
    loaded.resolve();
    arrive();
  };

  const { signal } = job;
  signal.addEventListener("abort", () => {
    if (signal.reason === RUN_ENDED && !isCommitted) stopLoading(job);
  });
  on(webNavigation.onCommitted, () => {
    isCommitted = true;
  });
  on(webNavigation.onDOMContentLoaded, () => isCommitted && arrive());
  on(webNavigation.onCompleted, () => isCommitted && complete());
  const jumped = (to: Navigation) => {
    if (!url.hash || to.url !== url.href || isCommitted) return;
    isCommitted = true;
    complete();
  };
  on(webNavigation.onReferenceFragmentUpdated, jumped);
  on(webNavigation.onHistoryStateUpdated, jumped);
  on(webNavigation.onErrorOccurred, ({ error, url: failed }) => {
    // A page that is left, or that sends the tab onward before it has loaded, is also "aborted".
    const wasReplaced = /ABORTED/.test(error) && (isCommitted || leaving.includes(failed));
    if (wasReplaced) return;
    parsed.reject(
      new StepError("unreachable", `${failed} could not be opened: ${causeOf(error)}.`),
    );
  });
  return parsed.promise;
}

/**
 * A run that was stopped must not take the tab away later, when a slow site answers. There is no
 * call to stop a tab, but a newer navigation replaces the old, and one answered by 204 goes nowhere.
 */
function stopLoading({ tabId, paired }: Job): void {
  chrome.tabs.update(tabId, { url: `${paired.server}/stay` }).catch(() => undefined);
}

/** Waits for the page's first requests, and for any that those lead to. Gives its HTTP status. */
export async function settled({ loaded }: { loaded: Promise<void> }, job: Job): Promise<number> {
  const began = Date.now();
  let giveUpAt = began + SETTLE_MS;
  const traffic = trafficOf(job);
  await Promise.race([loaded, after(SETTLE_MS)]);
  for (;;) {
    await traffic.quiet(giveUpAt - Date.now());
    job.signal.throwIfAborted();
    try {
      const status = await callPage(job.tabId, "status");
      if (!traffic.isBusy) return status;
      if (Date.now() < giveUpAt) continue;
      if (giveUpAt >= began + BUSY_MS || !(await callPage(job.tabId, "looksBusy"))) return status;
      giveUpAt += SETTLE_MS;
    } catch (error) {
      if (!hasCode(error, "page_changed")) throw error;
    }
  }
}
