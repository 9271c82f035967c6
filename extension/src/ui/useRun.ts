import { useLayoutEffect, useState } from "preact/hooks";
import type { Api } from "../common/api";
import type { Run } from "../common/contracts";

/** The run with this id, read again whenever the server has news of it. */
export function useRun(
  api: Api,
  id: string | undefined,
  onError: (cause: unknown) => void,
): Run | undefined {
  const [run, setRun] = useState<Run>();
  useLayoutEffect(() => {
    if (!id) return undefined;
    const left = new AbortController();
    const refresh = async () => {
      const latest = await api.run(id);
      if (!left.signal.aborted) setRun(latest);
    };
    api.follow(id, refresh, left.signal).catch((cause) => left.signal.aborted || onError(cause));
    return () => left.abort();
  }, [api, id, onError]);
  return run?.id === id ? run : undefined;
}
