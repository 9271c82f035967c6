// What the code injected into a page offers to the service worker.
import type { Failure, Frame, Scrolled, ScrollPage } from "./contracts";
import type { Sense } from "./protocol";

export interface PageApi {
  /** Null from a frame that is not shown. */
  observe(senses: Sense[]): Promise<Frame | null>;
  scroll(operation: ScrollPage): Promise<Scrolled>;
  awaitChange(graceMs: number, limitMs: number): Promise<boolean>;
  looksBusy(): boolean;
  /** The HTTP status that the document came with, once its pending tasks have had a turn. */
  status(): Promise<number>;
}

export type PageAnswer<T> = { value: T } | { failure: Failure };

declare global {
  var taskpilotPage: ((name: keyof PageApi, args: unknown[]) => Promise<string>) | undefined;
}
