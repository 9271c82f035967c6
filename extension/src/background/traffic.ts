// The requests that a run's tab has in flight. A page that is still fetching is not yet whole.
import type { Job } from "./job";
import { signalOf } from "./runs";
import { after } from "./waiting";

const watched = new Map<number, Traffic>();

export interface Request {
  url: string;
  method: string;
  /** It loads a document into the tab or one of its frames. */
  isPage: boolean;
  frameId: number;
  at: number;
  isOver: boolean;
  /** Nothing if it failed. */
  status?: number;
}

export class Traffic {
  private readonly pending = new Map<string, Request>();
  private readonly records = new Set<Request[]>();
  private end = Promise.withResolvers<void>();

  constructor(tabId: number, until: AbortSignal) {
    const filter: chrome.webRequest.RequestFilter = {
      urls: ["<all_urls>"],
      tabId,
      types: ["xmlhttprequest", "script", "sub_frame", "main_frame"],
    };
    const started = ({
      requestId,
      url,
      method,
      type,
      frameId,
    }: chrome.webRequest.OnBeforeRequestDetails): undefined => {
      // A redirect starts the same request again.
      if (this.pending.has(requestId)) return;
      const request = {
        url,
        method,
        frameId,
        at: Date.now(),
        isPage: type.endsWith("frame"),

        isOver: false,
      };
      this.pending.set(requestId, request);
      for (const record of this.records) record.push(request);
    };
    const ended = ({ requestId, statusCode }: { requestId: string; statusCode?: number }) => {
      Object.assign(this.pending.get(requestId) ?? {}, { isOver: true, status: statusCode });
      this.pending.delete(requestId);
      this.end.resolve();
      this.end = Promise.withResolvers();
    };
    const { onBeforeRequest, onCompleted, onErrorOccurred } = chrome.webRequest;
    onBeforeRequest.addListener(started, filter);
    onCompleted.addListener(ended, filter);
    onErrorOccurred.addListener(ended, filter);
    until.addEventListener("abort", () => {
      onBeforeRequest.removeListener(started);
      onCompleted.removeListener(ended);
      onErrorOccurred.removeListener(ended);
      watched.delete(tabId);
    });
  }

  get isBusy(): boolean {
    return this.pending.size > 0;
  }

  get isLeaving(): boolean {
    return [...this.pending.values()].some(({ isPage, frameId }) => isPage && frameId === 0);
  }

  /** A list that grows with each request from now until the signal. */
  record(until: AbortSignal): Request[] {
    const record: Request[] = [];
    this.records.add(record);
    until.addEventListener("abort", () => this.records.delete(record));
    return record;
  }

  nextEnd(): Promise<void> {
    return this.end.promise;
  }

  /** Whether every request ended within the time. */
  async quiet(limitMs: number): Promise<boolean> {
    if (!this.isBusy) return true;
    const late = after(limitMs).then(() => true);
    while (this.isBusy) if (await Promise.race([this.nextEnd(), late])) break;
    return !this.isBusy;
  }
}

/** Only a run's own tab is watched, and only until the run ends. */
export function trafficOf({ tabId, runId }: Job): Traffic {
  const traffic = watched.get(tabId) ?? new Traffic(tabId, signalOf(runId));
  watched.set(tabId, traffic);
  return traffic;
}
