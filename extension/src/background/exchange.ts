// What the requests that follow a gesture say of it. Pages also poll and report by themselves.
import { webUrl } from "../common/urls";
import type { Request } from "./traffic";

const REPORTING =
  /analytics|telemetry|track|beacon|collect|metrics|sentry|\/(logs?|events?|ping)\b/i;
/** A request this soon after the gesture is its doing, whatever it asks and of whom. */
const PROMPT_MS = 300;
const WRITE_MS = 1_500;

const siteOf = (url: string) => webUrl(url)?.hostname.split(".").slice(-2).join(".");

export class Exchange {
  private gestureAt = Date.now();

  constructor(
    readonly requests: Request[],
    private readonly frameId: number,
    private readonly origin: string,
  ) {}

  /** A gesture lasts as long as the page's own handlers do. */
  noteGestureEnded(): void {
    this.gestureAt = Date.now();
  }

  get pages(): Request[] {
    return this.requests.filter(
      ({ isPage, frameId }) => isPage && (frameId === 0 || frameId === this.frameId),
    );
  }

  get writes(): Request[] {
    return this.requests.filter(
      (one) =>
        one.method !== "GET" && !REPORTING.test(one.url) && (this.isOwn(one) || this.isPrompt(one)),
    );
  }

  /** What the page asked for as soon as the gesture was made. */
  get prompted(): Request[] {
    return this.requests.filter((one) => this.isPrompt(one) && !REPORTING.test(one.url));
  }

  /** The gesture made the page ask for something, or send it. */
  get wasCaused(): boolean {
    const isWrite = (one: Request) =>
      this.writes.includes(one) && one.at < this.gestureAt + WRITE_MS;
    return this.prompted.length > 0 || this.requests.some(isWrite);
  }

  /**
   * A write that failed for good. A page may mend one by trying again, as after renewing a
   * session.
   */
  failedWrite(mustArrive: boolean): Request | undefined {
    const writes = this.writes.filter(({ isPage }) => !isPage);
    if (writes.some(({ isOver }) => !isOver)) return undefined;
    const isLast = (one: Request) => writes.findLast(({ url }) => url === one.url) === one;
    // What is sent to other sites is often blocked, and no loss.
    return writes.find(
      (one) => isLast(one) && (one.status ? one.status >= 400 : mustArrive && this.isOwn(one)),
    );
  }

  private isOwn({ url }: Request): boolean {
    return siteOf(url) === siteOf(this.origin);
  }

  private isPrompt({ at }: Request): boolean {
    return at < this.gestureAt + PROMPT_MS;
  }
}
