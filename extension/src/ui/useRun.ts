import { useCallback, useEffect, useState } from "preact/hooks";
import type { Api } from "../common/api";
import type { Run } from "../common/contracts";
import { isUnfinished } from "../common/protocol";

// A run that waits for the user has no news until they have read it.
const READING_MS = 300;

/** The run on show, which is read again whenever the server has news of it. */
export function useRun(
  api: Api,
  onError: (cause: unknown) => void,
): [Run | undefined, (run?: Run) => void] {
  const [run, setRun] = useState<Run>();
  // Answers can arrive out of order, and a run that has ended stays so.
  const show = useCallback(
    (next?: Run) =>
      setRun((shown) =>
        shown && shown.id === next?.id && !isUnfinished(shown.status) ? shown : next,
      ),
    [],
  );
  const liveId = run && isUnfinished(run.status) ? run.id : undefined;
  const approvalId = run?.approval?.id;
  useEffect(() => {
    if (!liveId) return undefined;
    const left = new AbortController();
    const refresh = async () => {
      const latest = await api.run(liveId);
      if (!left.signal.aborted) show(latest);
      // A worker that the browser has stopped would otherwise sleep until its alarm.
      const failure = latest.steps[latest.current_step]?.results.at(-1)?.failure;
      if (failure === "device_lost") chrome.runtime.sendMessage("connect");
    };
    const follow = () =>
      api
        .follow(liveId, refresh, left.signal)
        .catch((cause) => left.signal.aborted || onError(cause));
    const timer = setTimeout(follow, approvalId ? READING_MS : 0);
    return () => {
      clearTimeout(timer);
      left.abort();
    };
  }, [api, liveId, approvalId, onError, show]);
  return [run, show];
}
