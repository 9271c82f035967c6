import { useEffect, useState } from "preact/hooks";
import type { Api } from "../common/api";
import type { Series } from "../common/contracts";

const PATIENCE_S = 2;

/** The series on show, with all its rows so far. Only new rows are fetched while it runs. */
export function useSeries(
  api: Api,
  onError: (cause: unknown) => void,
): [Series | undefined, (series?: Series) => void] {
  const [series, setSeries] = useState<Series>();
  useEffect(() => {
    if (series?.status !== "running") return undefined;
    const left = new AbortController();
    api.series(series.id, series.rows.length, PATIENCE_S, left.signal).then(
      (news) => {
        if (left.signal.aborted) return;
        // A worker that the browser has stopped would otherwise sleep until its alarm.
        if (!news.rows.length) chrome.runtime.sendMessage("connect");
        setSeries({ ...news, rows: [...series.rows, ...news.rows] });
      },
      (cause) => left.signal.aborted || onError(cause),
    );
    return () => left.abort();
  }, [api, series, onError]);
  return [series, setSeries];
}
