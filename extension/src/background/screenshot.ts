import { base64Of } from "../common/base64";
import type { Captured, CaptureTab } from "../common/contracts";
import { StepError } from "../common/protocol";
import type { Job } from "./job";
import { callPage } from "./page";
import { tabsOf } from "./runs";
import { aborted, after } from "./waiting";

const PAUSE_MS = 1000 / chrome.tabs.MAX_CAPTURE_VISIBLE_TAB_CALLS_PER_SECOND + 10;
const TALLEST_PIXELS = 60_000;

let quotaRestored = Promise.resolve();

/** A window shows one tab, so whatever brings one to the front takes turns with screenshots. */
export async function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  return navigator.locks.request("front tab", work);
}

export async function captureTab({ full_page }: CaptureTab, job: Job): Promise<Captured> {
  // This refuses the browser's error page, which is no picture of the site.
  await callPage(job.tabId, "status");
  const png = await inTurn(() =>
    Promise.race([(full_page ? captureAll : capture)(job), aborted(job.signal)]),
  );
  return { kind: "captured", png };
}

async function capture({ tabId, runId }: Job): Promise<string> {
  await quotaRestored;
  if ((await tabsOf(runId)).opened.includes(tabId))
    await chrome.tabs.update(tabId, { active: true });
  const windowId = await windowShowing(tabId);
  quotaRestored = after(PAUSE_MS);
  const dataUrl = await chrome.tabs.captureVisibleTab(windowId, { format: "png" });
  await windowShowing(tabId);
  return dataUrl.slice(dataUrl.indexOf(",") + 1);
}

async function captureAll(job: Job): Promise<string> {
  let canvas: OffscreenCanvas | undefined;
  try {
    const { height, viewport, scale } = await callPage(job.tabId, "showSlice", 0);
    if (height * scale > TALLEST_PIXELS) {
      throw new StepError(
        "too_large",
        `The page is taller than the limit of ${TALLEST_PIXELS.toLocaleString("en")} pixels.`,
      );
    }
    for (let wanted = 0; wanted < height; wanted += viewport) {
      job.signal.throwIfAborted();
      const { top } = await callPage(job.tabId, "showSlice", wanted);
      const slice = await createImageBitmap(
        await (await fetch(`data:image/png;base64,${await capture(job)}`)).blob(),
      );
      canvas ??= new OffscreenCanvas(slice.width, Math.round(height * scale));
      canvas.getContext("2d")?.drawImage(slice, 0, Math.round(top * scale));
      slice.close();
    }
  } finally {
    await callPage(job.tabId, "showSlice", null);
  }
  return base64Of((await canvas?.convertToBlob()) ?? new Blob());
}

/** The browser captures whichever tab is in front, which must not be some other one. */
async function windowShowing(tabId: number): Promise<number> {
  const { active, windowId } = await chrome.tabs.get(tabId);
  if (active) return windowId;
  throw new StepError("not_visible", "A screenshot needs its tab to stay in front.");
}
