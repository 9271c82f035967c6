// A run that is paused at a sign-in form or a CAPTCHA goes on when the user has got past it.
import { Api } from "../common/api";
import type { BarrierSought } from "../common/contracts";
import { webUrl } from "../common/urls";
import type { Job } from "./job";
import { callPage } from "./page";
import { signalOf } from "./runs";
import { after } from "./waiting";

// A CAPTCHA is solved inside a frame, which tells the page around it nothing.
const LOOK_AGAIN_MS = 700;

export async function seekBarrier(job: Job): Promise<BarrierSought> {
  const barrier = await callPage(job.tabId, "barrier");
  // If this fails, the popup's own button still resumes the run.
  if (barrier) resumeWhenPast(job).catch(() => undefined);
  return { kind: "barrier_sought", barrier };
}

async function resumeWhenPast({ runId, tabId, paired }: Job): Promise<void> {
  const runEnded = signalOf(runId);
  const api = new Api(paired);
  for (await after(LOOK_AGAIN_MS); !runEnded.aborted; await after(LOOK_AGAIN_MS)) {
    const { approval, final_url } = await api.run(runId);
    if (approval?.kind !== "takeover") return;
    const { url, status } = await chrome.tabs.get(tabId);
    const isBack = status === "complete" && webUrl(url)?.origin === webUrl(final_url ?? "")?.origin;
    if (isBack && (await callPage(tabId, "barrier").catch(() => "login")) === null) {
      await api.approve(runId, approval);
      return;
    }
  }
}
