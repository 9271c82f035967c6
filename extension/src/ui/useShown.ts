// The run or series that the popup shows, and the ways in which one comes to be shown.
import { useCallback, useEffect, useRef } from "preact/hooks";
import type { Api } from "../common/api";
import type { Resumption, RunRequest, RunSummary, TabState } from "../common/contracts";
import { loadDraft } from "../recorder/draft";
import { encoded, encodedRows } from "./Attachments";
import { useRun } from "./useRun";
import { useSeries } from "./useSeries";

export async function activeTab(): Promise<chrome.tabs.Tab | undefined> {
  return (await chrome.tabs.query({ active: true, currentWindow: true }))[0];
}

async function tabState(): Promise<TabState> {
  const { id = -1, url = "", title = "" } = (await activeTab()) ?? {};
  return { id, url, title };
}

/** A run that needs the user, is going on in this tab, or ended while the popup was closed. */
async function runToShow(recent: RunSummary[]): Promise<RunSummary | undefined> {
  const [tab, badge, draft] = await Promise.all([
    activeTab(),
    chrome.action.getBadgeText({}),
    loadDraft(),
  ]);
  return (
    recent.find((run) => run.status === "awaiting_confirmation") ??
    recent.find((run) => run.status === "running" && (run.tab_id === tab?.id || run.series_id)) ??
    (badge && !draft ? recent[0] : undefined)
  );
}

export function useShown(api: Api, recent: RunSummary[], fail: (cause: unknown) => void) {
  const [run, show] = useRun(api, fail);
  const [series, showSeries] = useSeries(api, fail);
  const isStarting = useRef(false);
  const hasStarted = useRef(false);

  const open = useCallback(
    async ({ id, series_id }: RunSummary, isWanted = (): boolean => true) => {
      const whole = await (series_id ? api.series(id) : api.run(id));
      if (!isWanted()) return;
      if ("rows" in whole) showSeries(whole);
      else show(whole);
    },
    [api, show, showSeries],
  );
  useEffect(() => {
    runToShow(recent).then((news) => news && open(news, () => !hasStarted.current).catch(fail));
  }, [recent, fail, open]);

  /** False if another is being started. */
  const start = async (request: RunRequest, files: File[], rows?: File) => {
    if (isStarting.current) return false;
    isStarting.current = hasStarted.current = true;
    try {
      const asked = { ...request, tab: await tabState(), attachments: await encoded(files) };
      show(rows ? undefined : await api.start(asked));
      showSeries(rows && (await api.startSeries({ run: asked, file: await encodedRows(rows) })));
      return true;
    } finally {
      isStarting.current = false;
    }
  };
  const resume = async (id: string, resend: Resumption["resend"]) =>
    showSeries(await api.resumeSeries(id, { tab: await tabState(), resend }));

  return { run, series, show, showSeries, open, start, resume };
}
