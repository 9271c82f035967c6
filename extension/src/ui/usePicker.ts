import { useEffect, useRef } from "preact/hooks";
import { callFrame, observe } from "../background/page";
import type { Api } from "../common/api";
import type { Candidate, Run } from "../common/contracts";

// The line to a page closes when it is idle, and takes the marks with it.
const RENEW_MS = 3_000;

export interface Picker {
  /** The page is looked at only when they are first wanted. */
  candidates(): Promise<Candidate[]>;
  /** Marks the one that `pick` gives, in the page, until this is called again. */
  mark(pick?: (all: Candidate[]) => Candidate | undefined): void;
}

/** Nothing unless the run read rows, or tried to, in a tab that still shows that page. */
export function usePicker(api: Api, run: Run, isInTab: boolean): Picker | undefined {
  const found = useRef<Promise<Candidate[]>>(null);
  const marking = useRef<AbortController>(null);
  useEffect(() => () => marking.current?.abort(), []);
  const tabId = run.tab_id;
  const tried = run.plan?.steps.slice(0, run.current_step + 1);
  if (!isInTab || tabId === null || !tried?.some(({ action }) => action === "extract_rows"))
    return undefined;

  const candidates = () => {
    found.current ??= observe({ senses: ["tables", "tree", "json_ld"] }, { tabId }).then(
      ({ frames }) => api.candidates(run.id, frames),
    );
    return found.current;
  };
  const mark: Picker["mark"] = async (pick) => {
    marking.current?.abort();
    marking.current = new AbortController();
    const { signal } = marking.current;
    const one = pick?.(await candidates().catch(() => []));
    if (!one || signal.aborted) return;
    const show = (refs: number[]) =>
      callFrame(tabId, one.frame_id, "highlight", refs).catch(() => undefined);
    const timer = setInterval(show, RENEW_MS, one.refs);
    show(one.refs);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      show([]);
    });
  };
  return { candidates, mark };
}
