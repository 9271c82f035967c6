// Moving through a list, by its pager or by scrolling, and waiting for what that brings.
import type { ListMoved, ListSurveyed, MoveList, SurveyList, TurnPage } from "../common/contracts";
import type { ListNews } from "../common/page-api";
import { hasCode, StepError } from "../common/protocol";
import { consentFor } from "./consent";
import { Exchange } from "./exchange";
import type { Job } from "./job";
import { addShim } from "./locating";
import { causeOf, settled } from "./navigation";
import { callFrame, observe } from "./page";
import { trafficOf } from "./traffic";
import { after, listen } from "./waiting";

const LOOK_MS = 60;
/** How long a page may work: with nothing to show yet, after showing it, and with a mere sign. */
const ANSWER_MS = 25_000;
const FINISHING_MS = 3_000;

let shimmedList: number | undefined;

export async function surveyList({ place }: SurveyList, job: Job): Promise<ListSurveyed> {
  const surroundings = await callFrame(job.tabId, place.frame_id, "surveyList", place);
  return { kind: "list_surveyed", surroundings };
}

export async function moveList(operation: MoveList, job: Job): Promise<ListMoved> {
  const { place, move, senses } = operation;
  const frameId = place.frame_id;
  const consent = await consentFor(job, null);
  // It follows the timers that a page sets in answer, which a link to another page has no need of.
  if (move !== "follow" && shimmedList !== place.ref) {
    shimmedList = place.ref;
    await addShim(job.tabId, frameId);
  }
  const outcome = await new Turning(job, frameId, move !== "top" && move !== "sweep").outcome(
    () => callFrame(job.tabId, frameId, "moveList", operation, consent),
    "listNews",
  );

  if (outcome === "arrived")
    return {
      ...(await observe({ senses }, job)),
      kind: "list_moved",
      has_changed: true,
    };
  const moved = await callFrame(job.tabId, frameId, "readMoved", operation);
  return {
    ...moved,
    has_changed: outcome === "changed",
    frames: moved.frames.map((frame) => ({ ...frame, frame_id: frameId })),
  };
}

export async function turnPage(
  { frame_id: frameId, control }: TurnPage,
  job: Job,
): Promise<undefined> {
  const consent = await consentFor(job, null);
  await addShim(job.tabId, frameId);
  const outcome = await new Turning(job, frameId, true).outcome(
    () => callFrame(job.tabId, frameId, "turnPage", control, consent),
    "pageNews",
  );
  if (outcome === "same") throw new StepError("no_effect", "The page's Next control did nothing.");
}

/** Made before the move, so that nothing is missed. */
class Turning {
  private readonly exchange: Exchange;
  private readonly parsed = Promise.withResolvers<void>();
  private navigated: number | undefined;
  private fault: string | undefined;

  constructor(
    private readonly job: Job,
    private readonly frameId: number,
    /** The rows may have to be fetched, so the page's requests are waited for. */
    private readonly fetches: boolean,
  ) {
    const { webNavigation } = chrome;
    const { tabId, signal } = job;
    const isOurs = (at: { tabId: number; frameId: number }) =>
      at.tabId === tabId && [0, frameId].includes(at.frameId);
    this.exchange = new Exchange(trafficOf(job).record(signal), frameId, "");
    listen(
      webNavigation.onCommitted,
      (to) => {
        if (isOurs(to)) this.navigated = to.frameId;
      },
      signal,
    );
    listen(
      webNavigation.onDOMContentLoaded,
      (at) => isOurs(at) && this.navigated !== undefined && this.parsed.resolve(),
      signal,
    );
    listen(
      webNavigation.onErrorOccurred,
      (at) => {
        if (isOurs(at) && !/ABORTED/.test(at.error)) this.fault = causeOf(at.error);
      },
      signal,
    );
  }

  async outcome(
    move: () => Promise<number>,
    ask: "listNews" | "pageNews",
  ): Promise<"same" | "changed" | "arrived"> {
    const patienceMs = await move();
    const began = Date.now();
    let idleSince = began;
    for (;;) {
      const news = await this.news(ask, Math.min(LOOK_MS, patienceMs));
      if (this.fault)
        throw new StepError("unreachable", `The next page could not be opened: ${this.fault}.`);
      if (this.navigated !== undefined) return this.arrive(this.navigated);
      const waited = Date.now() - began;
      if (this.isWorking(news, waited)) {
        if (waited > ANSWER_MS)
          throw new StepError(
            "timeout",
            `The page was still loading after ${ANSWER_MS / 1000} seconds.`,
          );
        idleSince = Date.now();
        if (news.hasChanged) await Promise.race([trafficOf(this.job).nextEnd(), after(LOOK_MS)]);
      } else if (news.hasChanged) {
        if (news.isEmptied) this.throwIfRefused();
        return "changed";
      } else if (Date.now() - idleSince >= patienceMs) {
        this.throwIfRefused();
        return "same";
      }
    }
  }

  private async news(ask: "listNews" | "pageNews", limitMs: number): Promise<ListNews> {
    this.job.signal.throwIfAborted();
    try {
      return await callFrame(this.job.tabId, this.frameId, ask, limitMs);
    } catch (error) {
      if (!hasCode(error, "page_changed", "unreachable")) throw error;
      // The news of what replaced it is a moment behind.
      if (this.navigated === undefined) await Promise.race([this.parsed.promise, after(LOOK_MS)]);
      return { hasChanged: false, work: "begun" };
    }
  }

  private isWorking({ hasChanged, work }: ListNews, waited: number): boolean {
    if (work === "begun" || this.exchange.pages.some(({ isOver }) => !isOver)) return true;
    const isFetching =
      (this.fetches || !hasChanged) && this.exchange.prompted.some(({ isOver }) => !isOver);
    if (isFetching && (!hasChanged || work)) return true;
    if (hasChanged && work) return waited < FINISHING_MS;
    return (
      waited < FINISHING_MS &&
      this.fetches &&
      (isFetching || work === "standing" || (!hasChanged && trafficOf(this.job).isBusy))
    );
  }

  /** Asked for rows past the last, many sites answer that there is no such page. */
  private throwIfRefused(): void {
    const last = this.exchange.prompted.at(-1);
    if (!last || last.status === 404 || (last.status && last.status < 400)) return;
    const answer = last.status ? `answered with HTTP ${last.status}` : "could not be reached";
    throw new StepError("http_error", `Asked for more, the site ${answer}.`);
  }

  /** Its pictures are not waited for, as rows do not depend on them. */
  private async arrive(frameId: number): Promise<"arrived"> {
    const topStatus = await settled({ loaded: this.parsed.promise }, this.job);
    const status = frameId ? await callFrame(this.job.tabId, frameId, "status") : topStatus;
    if (status >= 400)
      throw new StepError("http_error", `The next page answered with HTTP ${status}.`);
    return "arrived";
  }
}
