// The requests that a run's tab has in flight. A page that is still fetching is not yet whole.
import type { Job } from "./executor";
import { signalOf } from "./runs";
import { after } from "./waiting";

const watched = new Map<number, Traffic>();

export class Traffic {
  private readonly pending = new Set<string>();
  private waiting: (() => void)[] = [];

  constructor(tabId: number, until: AbortSignal) {
    const filter: chrome.webRequest.RequestFilter = {
      urls: ["<all_urls>"],
      tabId,
      types: ["xmlhttprequest", "script", "sub_frame"],
    };
    const started = ({ requestId }: { requestId: string }) => void this.pending.add(requestId);
    const ended = ({ requestId }: { requestId: string }) => {
      this.pending.delete(requestId);
      if (!this.isBusy) for (const wake of this.waiting.splice(0)) wake();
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

  /** Whether every request ended within the time. */
  async quiet(limitMs: number): Promise<boolean> {
    if (this.isBusy) {
      await Promise.race([new Promise<void>((wake) => this.waiting.push(wake)), after(limitMs)]);
    }
    return !this.isBusy;
  }
}

/** Only a run's own tab is watched, and only until the run ends. */
export function trafficOf({ tabId, runId }: Job): Traffic {
  const traffic = watched.get(tabId) ?? new Traffic(tabId, signalOf(runId));
  watched.set(tabId, traffic);
  return traffic;
}
