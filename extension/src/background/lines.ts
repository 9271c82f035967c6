// The line to the code in one frame. A port is kept open, as each new message costs a connection.
import type { PageCall, PageReply } from "../common/page-api";
import { listen } from "./waiting";

const IDLE_MS = 5_000;

const lines = new Map<string, Line>();

class Line {
  private readonly port: chrome.runtime.Port;
  private readonly awaited = new Map<number, PromiseWithResolvers<string> & { early?: string }>();
  private readonly over = new AbortController();
  private calls = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly key: string,
    tabId: number,
    frameId: number,
  ) {
    this.port = chrome.tabs.connect(tabId, { frameId });
    this.port.onMessage.addListener(([id, json, isEarly]: PageReply) => {
      const reply = this.awaited.get(id);
      if (reply && isEarly) reply.early = json;
      else {
        reply?.resolve(json);
        this.awaited.delete(id);
      }
    });
    this.port.onDisconnect.addListener(() => this.close(chrome.runtime.lastError?.message));
    // A page that is kept for going back to may hold on to its end.
    listen(
      chrome.webNavigation.onCommitted,
      (to) => to.tabId === tabId && to.frameId === frameId && this.close(),
      this.over.signal,
    );
  }

  call(page: PageCall["page"], args: unknown[]): Promise<string> {
    const call: PageCall = { id: ++this.calls, page, args };
    const reply = Promise.withResolvers<string>();
    this.awaited.set(call.id, reply);
    this.port.postMessage(call);
    this.closeWhenIdle();
    return reply.promise;
  }

  private closeWhenIdle(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => (this.awaited.size ? this.closeWhenIdle() : this.close()),
      IDLE_MS,
    );
  }

  private close(reason = "The page was left."): void {
    if (lines.get(this.key) === this) lines.delete(this.key);
    clearTimeout(this.timer);
    this.over.abort();
    this.port.disconnect();
    for (const { early, resolve, reject } of this.awaited.values()) {
      if (early) resolve(early);
      else reject(new Error(reason));
    }
  }
}

export function lineTo(tabId: number, frameId: number): Line {
  const key = `${tabId} ${frameId}`;
  const line = lines.get(key) ?? new Line(key, tabId, frameId);
  lines.set(key, line);
  return line;
}
