// What came of a gesture, from all that the page and the browser show. Nothing at all is a failure.
import type { Acted } from "../common/contracts";
import type { Effects } from "../common/page-api";
import { hasCode, StepError } from "../common/protocol";
import { soundsWrong } from "../common/trouble";
import { webUrl } from "../common/urls";
import { capitalised, quoted } from "../common/wording";
import { finished } from "./downloads";
import type { Job } from "./job";
import { forgetStep } from "./journal";
import { noteAction, pageStirs } from "./locating";
import { arrival, causeOf, openTab } from "./navigation";
import { callFrame } from "./page";
import { adoptTab } from "./runs";
import { type Request, trafficOf } from "./traffic";
import { listen } from "./waiting";

const EFFECT_MS = 4_000;
const DOWNLOAD_MS = 15_000;
/** How long the page may work on what it was sent, or on anything else. */
const ANSWER_MS = 22_000;
const WORK_MS = 5_000;
const LEAVING_MS = 1_000;

export class Aftermath {
  private readonly requests: Request[];
  private readonly downloads: chrome.downloads.DownloadItem[] = [];
  private readonly navigated = new Set<number>();
  private newTab: number | undefined;
  private fault: string | undefined;
  private isDownloading = false;

  /** Made before the gesture, so that nothing is missed. */
  constructor(
    private readonly job: Job,
    private readonly frameId: number,
    private readonly origin: string,
  ) {
    const { tabId, signal } = job;
    const { webNavigation } = chrome;
    this.requests = trafficOf(job).record(signal);
    listen(
      webNavigation.onCommitted,
      (to) => to.tabId === tabId && this.navigated.add(to.frameId),
      signal,
    );
    listen(
      webNavigation.onCreatedNavigationTarget,
      (made) => {
        if (made.sourceTabId === tabId) this.newTab = made.tabId;
      },
      signal,
    );
    listen(
      webNavigation.onErrorOccurred,
      (at) => {
        if (at.tabId !== tabId || at.frameId !== frameId) return;
        // A link to a file starts as a navigation, and is aborted as one.
        if (/ABORTED/.test(at.error))
          this.isDownloading = this.requests.some(({ status }) => status === 200);
        else this.fault = `${at.url} could not be opened: ${causeOf(at.error)}.`;
      },
      signal,
    );
    // The browser does not say which tab a download came from.
    listen(
      chrome.downloads.onCreated,
      (item) => {
        const isOurs =
          [item.url.replace("blob:", ""), item.referrer].some(
            (url) => webUrl(url)?.origin === origin,
          ) ||
          item.url.startsWith("data:") ||
          this.requests.some(({ url }) => url === item.url);
        if (isOurs && !item.byExtensionId) this.downloads.push(item);
      },
      signal,
    );
  }

  async judge(first: Effects, wantsFile = false): Promise<Acted> {
    const { job, frameId } = this;
    const began = Date.now();
    let [seen, isSettled] = [first, !first.isSubmission];
    for (;;) {
      noteAction(job);
      const waited = Date.now() - began;
      await this.throwIfRefused(seen);
      if (this.downloads.length) return this.collect();
      if (this.navigated.has(0) || this.navigated.has(frameId)) return this.arrive(seen);
      if (seen.opens || this.newTab) return this.follow(seen.opens, wantsFile);

      const pending = this.requests.filter(({ isOver }) => !isOver);
      const awaitsAnswer =
        pending.some((one) => one.isPage || (seen.isSubmission && this.isOwnWrite(one))) ||
        (seen.isSubmission && seen.isBusy);
      const awaitsFile =
        (wantsFile || this.isDownloading || seen.isSaving) &&
        waited < (wantsFile ? DOWNLOAD_MS : EFFECT_MS);
      const isAboutToLeave =
        seen.isLeaving && !this.requests.some(({ isPage }) => isPage) && waited < LEAVING_MS;
      const isWorking =
        awaitsAnswer ||
        awaitsFile ||
        isAboutToLeave ||
        ((pending.length > 0 || seen.isBusy) && waited < WORK_MS);
      if (awaitsAnswer && waited > ANSWER_MS) {
        throw new StepError(
          "unknown_outcome",
          `The site has not answered ${ANSWER_MS / 1000} seconds after ${seen.what}.`,
        );
      }
      const summary = this.summary(seen, waited > EFFECT_MS);
      if (!isWorking && wantsFile)
        throw new StepError("no_effect", `${capitalised(seen.what)} started no download.`);
      if (!isWorking && summary && isSettled) return { kind: "acted", summary };
      if (!isWorking && !summary && waited > EFFECT_MS)
        throw new StepError("no_effect", `${capitalised(seen.what)} changed nothing on the page.`);

      if (isWorking || !summary)
        await Promise.race([pageStirs(job, frameId), trafficOf(job).nextEnd()]);
      // A page shows its answer only after it has come, so the last look follows a pause.
      isSettled = !isWorking && !!summary;
      seen = await this.lookAgain(seen, isSettled && seen.isSubmission);
    }
  }

  private async lookAgain(seen: Effects, settle: boolean): Promise<Effects> {
    try {
      return await callFrame(this.job.tabId, this.frameId, "effects", settle);
    } catch (error) {
      if (!hasCode(error, "page_changed", "unreachable")) throw error;
      this.navigated.add(this.frameId);
      return seen;
    }
  }

  private isOwnWrite({ method, url }: Request): boolean {
    const site = (address: string) => webUrl(address)?.hostname.split(".").slice(-2).join(".");
    return (
      method !== "GET" &&
      site(url) === site(this.origin) &&
      !/analytics|telemetry|track|beacon|collect|metrics|\/logs?\b/i.test(url)
    );
  }

  private async throwIfRefused({
    refusal,
    complaint,
    alert,
    what,
    isSubmission,
  }: Effects): Promise<void> {
    if (refusal) {
      // The page was told Cancel, so the step has not happened.
      await forgetStep(this.job.runId);
      throw StepError.of(refusal);
    }
    const objection = complaint ?? (alert && soundsWrong(alert) ? alert : null);
    if (objection)
      throw new StepError("rejected", `After ${what}, the page says ${quoted(objection, 240)}.`);
    if (this.fault) throw new StepError("unreachable", this.fault);
    const writes = this.requests.filter((one) => !one.isPage && this.isOwnWrite(one));
    // A page may mend a refusal by trying again, as after renewing a session.
    const failed = writes.find(
      (one) =>
        one.isOver &&
        (!one.status || one.status >= 400) &&
        writes.findLast(({ url }) => url === one.url) === one,
    );
    if (
      !failed ||
      writes.some(({ isOver }) => !isOver) ||
      (!failed.status && (this.navigated.size || !isSubmission))
    )
      return;
    const said = await callFrame(this.job.tabId, this.frameId, "effects", true).catch(
      () => undefined,
    );
    if (this.requests.findLast(({ url }) => url === failed.url) !== failed) return;
    const answer = failed.status ? `answered with HTTP ${failed.status}` : "could not be reached";
    const reason = said?.complaint ? `, and the page says ${quoted(said.complaint, 240)}` : "";
    throw new StepError("rejected", `After ${what}, the site ${answer}${reason}.`);
  }

  private summary(
    { alert, change, hasFaintChange }: Effects,
    isLastChance: boolean,
  ): string | null {
    if (alert) return `The page says ${quoted(alert, 120)}`;
    const wasSent = this.requests.some((one) => this.isOwnWrite(one));
    const isFaint = isLastChance && (hasFaintChange || this.requests.length > 0);
    return (
      change ??
      (wasSent ? "The site took it" : this.navigated.size || isFaint ? "The page changed" : null)
    );
  }

  private async arrive({ isSubmission, what }: Effects): Promise<Acted> {
    const { job, frameId } = this;
    const isTop = this.navigated.has(0) || frameId === 0;
    const topStatus = await arrival(job);
    const status = isTop ? topStatus : await callFrame(job.tabId, frameId, "status").catch(() => 0);
    const isAnswer = this.requests.some(({ isPage, method }) => isPage && method !== "GET");
    const complaint =
      isSubmission &&
      (isAnswer || status >= 400) &&
      (await callFrame(job.tabId, isTop ? 0 : frameId, "complaintOnArrival").catch(() => null));
    if (complaint)
      throw new StepError("rejected", `After ${what}, the page says ${quoted(complaint, 240)}.`);
    if (status >= 400)
      throw new StepError("rejected", `After ${what}, the site answered with HTTP ${status}.`);
    return {
      kind: "acted",
      summary: isTop ? `Went to ${(await chrome.tabs.get(job.tabId)).url}` : "The frame changed",
    };
  }

  private async follow(url: string | null, wantsFile: boolean): Promise<Acted> {
    const { job, newTab } = this;
    if (url && wantsFile)
      return {
        kind: "acted",
        ...(await finished([await chrome.downloads.download({ url })], job)),
      };
    if (url) await openTab(url, job);
    else if (newTab) {
      await adoptTab(job.runId, job.tabId, newTab);
      job.tabId = newTab;
      await arrival(job);
    }
    return {
      kind: "acted",
      summary: `Opened ${(await chrome.tabs.get(job.tabId)).url} in a new tab`,
    };
  }

  private async collect(): Promise<Acted> {
    return {
      kind: "acted",
      ...(await finished(
        this.downloads.map(({ id }) => id),
        this.job,
      )),
    };
  }
}
