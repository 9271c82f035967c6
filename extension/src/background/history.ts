// Going back, going forward and reloading.
import type { Travel } from "../common/contracts";
import { StepError } from "../common/protocol";
import { webUrl } from "../common/urls";
import type { Job } from "./job";
import { once } from "./journal";
import { arrival, loadUrl } from "./navigation";
import { callPage } from "./page";
import { trafficOf } from "./traffic";
import { after, listen } from "./waiting";

const STARTING_MS = 2_000;
const LOADING_MS = 20_000;

export async function travel({ to }: Travel, job: Job): Promise<undefined> {
  const { tabId } = job;
  const { url: from = "" } = await chrome.tabs.get(tabId);
  const moved = nextAddress(job, to !== "reload");
  // The browser's own Back passes over pages that were left with no real click.
  await once(job, () =>
    to === "reload"
      ? chrome.tabs.reload(tabId)
      : callPage(tabId, "traverse", to === "back" ? -1 : 1),
  );
  const url = await moved;
  if (!webUrl(url)) {
    if (url) await loadUrl(from, job);
    const cause =
      to === "reload"
        ? "The page did not reload; it may be the answer to a form."
        : `There is no page to go ${to} to.`;
    throw new StepError("no_effect", cause);
  }
  const status = await arrival(job);
  if (status >= 400) throw new StepError("http_error", `${url} answered with HTTP ${status}.`);
}

/** Nothing, if the tab does not move. */
function nextAddress(job: Job, mayStayInDocument: boolean): Promise<string | undefined> {
  const { onCommitted, onHistoryStateUpdated, onReferenceFragmentUpdated } = chrome.webNavigation;
  const events = [
    onCommitted,
    ...(mayStayInDocument ? [onHistoryStateUpdated, onReferenceFragmentUpdated] : []),
  ];
  const traffic = trafficOf(job);
  return new Promise((resolve) => {
    for (const event of events) {
      listen(
        event,
        ({ tabId, frameId, url }) => tabId === job.tabId && frameId === 0 && resolve(url),
        job.signal,
      );
    }
    after(STARTING_MS).then(async () => {
      if (traffic.isLeaving && (await traffic.quiet(LOADING_MS))) await after(STARTING_MS);
      resolve(undefined);
    });
  });
}
