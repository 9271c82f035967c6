// What came of a gesture, from all that the page and the browser show. Nothing at all is a failure.
import type { Acted } from "../common/contracts";
import type { Effects } from "../common/page-api";
import { hasCode, StepError } from "../common/protocol";
import { soundsWrong } from "../common/trouble";
import { webUrl } from "../common/urls";
import { capitalised, closing, quoted } from "../common/wording";
import { finished } from "./downloads";
import { Exchange } from "./exchange";
import type { Job } from "./job";
import { undo } from "./journal";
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
const REACTING_MS = 2_500;
const LEADS_TO_SIGN_IN = /(sign|log) ?(up|out|off)|regist|create|join|reset|change|next|continue/i;

function rejection(
  what: string,
  message: string,
  code: "rejected" | "invalid_form" = "rejected",
): StepError {
  return new StepError(code, `After ${what}, the page says ${closing(quoted(message, 240))}`);
}

export class Aftermath {
  /** The page opened a `confirm` or a `prompt`. */
  wasAsked = false;
  private readonly exchange: Exchange;
  private readonly downloads: chrome.downloads.DownloadItem[] = [];
  private readonly navigated = new Set<number>();
  private newTab: number | undefined;
  private fault: string | undefined;
  private isDownloading = false;

  /** Made before the gesture, so that nothing is missed. */
  constructor(
    private readonly job: Job,
    private readonly frameId: number,
    origin: string,
  ) {
    const { tabId, signal } = job;
    const { webNavigation } = chrome;
    const requests = trafficOf(job).record(signal);
    this.exchange = new Exchange(requests, frameId, origin);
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
          this.isDownloading = requests.some(({ status }) => status === 200);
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
          requests.some(({ url }) => url === item.url);
        if (isOurs && !item.byExtensionId) this.downloads.push(item);
      },
      signal,
    );
  }

  async judge(first: Effects, wantsFile = false): Promise<Acted> {
    const acted = await this.outcome(first, wantsFile);
    return first.realName
      ? { ...acted, summary: `It was ${quoted(first.realName)}. ${acted.summary}` }
      : acted;
  }

  private async outcome(first: Effects, wantsFile: boolean): Promise<Acted> {
    const { job, frameId } = this;
    const began = Date.now();
    this.exchange.noteGestureEnded();
    let [seen, isSettled] = [first, !first.isSubmission];
    for (;;) {
      noteAction(job);
      const waited = Date.now() - began;
      await this.throwIfRefused(seen);
      this.wasAsked ||= seen.wasAsked;
      if (this.downloads.length) return this.collect();
      if (this.navigated.has(0) || this.navigated.has(frameId)) return this.arrive(seen);
      if (seen.opens || this.newTab) return this.follow(seen.opens, wantsFile);

      const isWorking = this.isWorking(seen, waited, wantsFile);
      const summary = this.summary(seen);
      const isOver = !isWorking && (summary ? isSettled : waited > EFFECT_MS);
      if (isOver) return { kind: "acted", summary: this.verdict(seen, summary, wantsFile) };
      if (isWorking || !summary)
        await Promise.race([pageStirs(job, frameId), trafficOf(job).nextEnd()]);
      // A page shows its answer only after it has come, so the last look follows a pause.
      isSettled = !isWorking && !!summary;
      seen = await this.lookAgain(seen, isSettled && seen.isSubmission);
    }
  }

  private isWorking(seen: Effects, waited: number, wantsFile: boolean): boolean {
    const { pages, writes, requests } = this.exchange;
    const isPending = (some: Request[]) => some.some(({ isOver }) => !isOver);
    if (isPending(pages) || (seen.isSubmission && (isPending(writes) || seen.isBusy))) {
      if (waited < ANSWER_MS) return true;
      throw new StepError(
        "unknown_outcome",
        `The site has not answered ${ANSWER_MS / 1000} seconds after ${seen.what}.`,
      );
    }
    return (
      (wantsFile && waited < DOWNLOAD_MS) ||
      ((this.isDownloading || seen.isSaving) && waited < EFFECT_MS) ||
      (seen.isLeaving && waited < LEAVING_MS) ||
      (seen.isReacting &&
        (seen.isSubmission || this.job.following.length > 0) &&
        waited < REACTING_MS) ||
      ((isPending(requests) || seen.isBusy) && waited < WORK_MS)
    );
  }

  private verdict(
    { what, standingComplaint }: Effects,
    summary: string | null,
    wantsFile: boolean,
  ): string {
    if (wantsFile) throw new StepError("no_effect", `${capitalised(what)} started no download.`);
    // A form that has objected to a field already need not say so again to stay unsent.
    if (standingComplaint && !this.exchange.wasCaused) throw rejection(what, standingComplaint);
    if (summary) return summary;
    throw new StepError("no_effect", `${capitalised(what)} changed nothing on the page.`);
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

  private async throwIfRefused(seen: Effects): Promise<void> {
    const { refusal, complaint, alert, what } = seen;
    if (refusal) {
      // The page was told Cancel, so the step has not happened.
      await undo(this.job);
      throw StepError.of(refusal);
    }
    const objection = complaint ?? (alert && soundsWrong(alert) ? alert : null);
    if (objection && seen.isHeldBack) {
      // A script may send the form whatever the browser makes of it.
      await this.lookAgain(seen, true);
      if (!this.exchange.wasCaused) throw rejection(what, objection, "invalid_form");
    }
    if (objection) throw rejection(what, objection);
    if (this.fault) throw new StepError("unreachable", this.fault);
    const failure = () =>
      this.exchange.failedWrite(seen.isSubmission && !this.exchange.pages.length);
    if (!failure()) return;
    const said = (await this.lookAgain(seen, true)).complaint;
    const failed = failure();
    if (!failed) return;
    const answer = failed.status ? `answered with HTTP ${failed.status}` : "could not be reached";
    const reason = said ? `, and the page says ${quoted(said, 240)}` : "";
    throw new StepError("rejected", `After ${what}, the site ${answer}${reason}.`);
  }

  private summary({ alert, change }: Effects): string | null {
    if (alert) return `The page says ${quoted(alert, 120)}`;
    return change ?? (this.exchange.wasCaused ? "The site answered" : null);
  }

  private async arrive({ isSubmission, what }: Effects): Promise<Acted> {
    const { job, frameId } = this;
    const isTop = this.navigated.has(0) || frameId === 0;
    const topStatus = await arrival(job);
    const status = isTop ? topStatus : await callFrame(job.tabId, frameId, "status").catch(() => 0);
    const isAnswer = this.exchange.pages.some(({ method }) => method !== "GET");
    const complaint =
      isSubmission &&
      (isAnswer || status >= 400) &&
      (await callFrame(
        job.tabId,
        isTop ? 0 : frameId,
        "complaintOnArrival",
        LEADS_TO_SIGN_IN.test(what),
      ).catch(() => null));
    if (complaint) throw rejection(what, complaint);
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
      const status = await arrival(job);
      if (status >= 400)
        throw new StepError("rejected", `The tab that opened was answered with HTTP ${status}.`);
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
