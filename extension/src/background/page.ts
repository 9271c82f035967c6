// Calls into a tab. Code enters a page only here, when a run first needs it.
import type { AwaitChange, Frame, Observe, Observed, Waited } from "../common/contracts";
import type { PageAnswer, PageApi } from "../common/page-api";
import { hasCode, messageOf, StepError } from "../common/protocol";
import type { Job } from "./job";
import { lineTo } from "./lines";
import { trafficOf } from "./traffic";
import { after } from "./waiting";

type Answer<Name extends keyof PageApi> = Awaited<ReturnType<PageApi[Name]>>;

// A frame that is stuck, as adverts can be, must not hold up the page around it.
export const FRAME_PATIENCE_MS = 2_000;

export function callPage<Name extends keyof PageApi>(
  tabId: number,
  name: Name,
  ...args: Parameters<PageApi[Name]>
): Promise<Answer<Name>> {
  return callFrame(tabId, 0, name, ...args);
}

export async function observe(
  { senses }: Pick<Observe, "senses">,
  { tabId }: Pick<Job, "tabId">,
): Promise<Observed> {
  const top = callPage(tabId, "observe", senses);
  const inner = senses.includes("metadata") ? [] : innerFrames(tabId);
  const [page, frameIds] = await Promise.all([top, inner]);
  const frames = await Promise.all(
    frameIds.map((frameId) =>
      Promise.race([
        callFrame(tabId, frameId, "observe", senses).then(
          (frame): Frame | null => frame && { ...frame, frame_id: frameId },
          () => null,
        ),
        after(FRAME_PATIENCE_MS),
      ]),
    ),
  );
  return { kind: "observed", frames: [page, ...frames].filter((frame): frame is Frame => !!frame) };
}

export async function awaitChange(wait: AwaitChange, job: Job): Promise<Waited> {
  const giveUpAt = Date.now() + wait.limit_ms;
  const traffic = trafficOf(job);
  try {
    let changed = await callPage(job.tabId, "awaitChange", wait.grace_ms, wait.limit_ms);
    if (!changed && traffic.isBusy) changed = await traffic.quiet(giveUpAt - Date.now());
    return { kind: "waited", changed };
  } catch (error) {
    if (!hasCode(error, "page_changed")) throw error;
    return { kind: "waited", changed: true };
  }
}

async function innerFrames(tabId: number): Promise<number[]> {
  const frames = (await chrome.webNavigation.getAllFrames({ tabId })) ?? [];
  return frames
    .filter((frame) => frame.frameType === "sub_frame" && frame.documentLifecycle === "active")
    .map((frame) => frame.frameId)
    .sort((one, other) => one - other);
}

export async function callFrame<Name extends keyof PageApi>(
  tabId: number,
  frameId: number,
  name: Name,
  ...args: Parameters<PageApi[Name]>
): Promise<Answer<Name>> {
  const call = () => lineTo(tabId, frameId).call(name, args);
  const injectAndCall = async (error: unknown) => {
    // Any other error may come after the page has had the call, which must not then be repeated.
    if (!/Receiving end does not exist/.test(messageOf(error))) throw error;
    const target = { tabId, frameIds: [frameId] };
    await chrome.scripting.executeScript({ target, injectImmediately: true, files: ["page.js"] });
    return call();
  };
  const json = await call()
    .catch(injectAndCall)
    .catch((error) => Promise.reject(explained(messageOf(error))));
  const answer: PageAnswer<Answer<Name>> = JSON.parse(json);
  if ("failure" in answer) throw StepError.of(answer.failure);
  return answer.value;
}

/** For what only matters to a page that TaskPilot's code is still in. */
export function tellFrame(tabId: number, frameId: number, name: "standDown"): void {
  lineTo(tabId, frameId)
    .call(name, [])
    .catch(() => undefined);
}

export function restrictedPage(): StepError {
  const advice = "open an http or https page";
  return new StepError("restricted_page", `TaskPilot may not use this kind of page; ${advice}.`);
}

function pageChanged(): StepError {
  return new StepError("page_changed", "The page was replaced while TaskPilot was using it.");
}

function explained(refusal: string): StepError {
  if (/error page/i.test(refusal)) {
    return new StepError("unreachable", "This tab is showing the browser's error page.");
  }
  if (/cannot access|cannot be scripted/i.test(refusal)) {
    return restrictedPage();
  }
  return pageChanged();
}
