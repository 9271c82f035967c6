// Moving a run between tabs.
import type { Acted, ShowTab, Target } from "../common/contracts";
import { best, likenessTo } from "../common/likeness";
import { atPosition } from "../common/position";
import { StepError } from "../common/protocol";
import { webUrl } from "../common/urls";
import { listed, quoted } from "../common/wording";
import { clickPlainly } from "./gestures";
import type { Job } from "./job";
import { once } from "./journal";
import { placesIn, surveyFrames } from "./locating";
import { tabsOf, visitTab } from "./runs";
import { inTurn } from "./screenshot";

export async function showTab({ named, position }: ShowTab, job: Job): Promise<Acted | undefined> {
  const { visited, isTemporary } = await tabsOf(job.runId);
  const { windowId } = await chrome.tabs.get(job.tabId);
  // Only the user's own words, in their own browser, reach tabs that the run has not been in.
  const isFree = job.mandate.is_own_sentence && !isTemporary;
  const tabs = (await chrome.tabs.query(isFree ? { windowId } : {})).filter(
    ({ id = -1, url }) => webUrl(url) && (isFree || visited.includes(id) || id === job.tabId),
  );
  let found = tabs;
  if (named) {
    const likeness = likenessTo(named);
    [found] = best(tabs, ({ title = "", url = "" }) =>
      Math.max(likeness(title), likeness(url) / 2),
    );
  } else if (!position) {
    const others = tabs.filter(({ id }) => id !== job.tabId);
    const recency = ({ id = -1, lastAccessed = 0 }: chrome.tabs.Tab) =>
      (visited.indexOf(id) + 1) * 1e14 + lastAccessed;
    found = others.sort((one, other) => recency(other) - recency(one)).slice(0, 1);
  }
  const tab = atPosition(found, position || 1);
  const titles = (some: chrome.tabs.Tab[]) =>
    listed(some.map(({ title = "" }) => quoted(title, 30)));
  if (!tab && (named || position)) {
    // A page's own tabs are called so too.
    const target: Target = { name: named, position, role: "tab" };
    if (placesIn(await surveyFrames({ target, purpose: "click" }, job)).length)
      return clickPlainly(target, "click", job);
  }
  if (!tab?.id) throw new StepError("not_found", `There is no such tab among ${titles(tabs)}.`);
  if (!position && found.length > 1)
    throw new StepError("ambiguous", `${found.length} tabs match: ${titles(found)}.`);
  const { id } = tab;
  await once(job, () => goTo(id, job));
  return undefined;
}

export async function dropTab(job: Job): Promise<undefined> {
  const { opened, visited } = await tabsOf(job.runId);
  const open = new Set((await chrome.tabs.query({})).map(({ id }) => id));
  const previous = visited.findLast((id) => id !== job.tabId && open.has(id));
  if (!opened.includes(job.tabId))
    throw new StepError("unavailable", "A run closes only the tabs that it has opened itself.");
  if (previous === undefined)
    throw new StepError(
      "unavailable",
      "This is the run's only tab, which closes when the run ends.",
    );
  const closing = job.tabId;
  await once(job, async () => {
    await goTo(previous, job);
    await chrome.tabs.remove(closing);
  });
}

async function goTo(tabId: number, job: Job): Promise<void> {
  await visitTab(job.runId, job.tabId, tabId);
  job.tabId = tabId;
  await inTurn(() => chrome.tabs.update(tabId, { active: true }));
}
