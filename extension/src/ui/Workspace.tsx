// The connected popup. It keeps nothing: runs live on the server, and go on when it closes.
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { type Api, RefusedError, ServerDownError } from "../common/api";
import { MASK, type Resumption, type RunSummary, type TabState } from "../common/contracts";
import { forgetPairing } from "../common/pairing";
import { isUnfinished, messageOf } from "../common/protocol";
import {
  AttachButton,
  Attached,
  ChosenRows,
  encoded,
  encodedRows,
  RowsButton,
} from "./Attachments";
import { CommandBox } from "./CommandBox";
import { site } from "./format";
import { Brand } from "./Notice";
import { RecentRuns, RowsHint, Suggestions } from "./Overview";
import { type Attempt, RunView } from "./RunView";
import { SeriesView } from "./SeriesView";
import { useRun } from "./useRun";
import { useSeries } from "./useSeries";

interface Props {
  api: Api;
  recent: RunSummary[];
  canUnpair: boolean;
  onLost: () => void;
}

async function activeTab(): Promise<chrome.tabs.Tab | undefined> {
  return (await chrome.tabs.query({ active: true, currentWindow: true }))[0];
}

async function tabState(): Promise<TabState> {
  const { id = -1, url = "", title = "" } = (await activeTab()) ?? {};
  return { id, url, title };
}

/** A run that needs the user, is going on in this tab, or ended while the popup was closed. */
async function runToShow(recent: RunSummary[], tabId?: number): Promise<RunSummary | undefined> {
  const hasNews = (await chrome.action.getBadgeText({})) !== "";
  return (
    recent.find((run) => run.status === "awaiting_confirmation") ??
    recent.find((run) => run.status === "running" && (run.tab_id === tabId || run.series_id)) ??
    (hasNews ? recent[0] : undefined)
  );
}

export function Workspace({ api, recent: firstRecent, canUnpair, onLost }: Props) {
  const [tab, setTab] = useState<chrome.tabs.Tab>();
  const [recent, setRecent] = useState(firstRecent);

  const [command, setCommand] = useState("");
  const [files, setFiles] = useState<File[]>([]);
  const [rows, setRows] = useState<File>();
  const [error, setError] = useState("");
  const [shortcut, setShortcut] = useState("");
  const box = useRef<HTMLTextAreaElement>(null);
  const isStarting = useRef(false);
  const hasStarted = useRef(false);

  const fail = useCallback(
    (cause: unknown) => {
      const isRevoked = cause instanceof RefusedError && cause.problem.code === "unauthorized";
      if (cause instanceof ServerDownError || isRevoked) onLost();
      setError(messageOf(cause));
    },
    [onLost],
  );
  const attempt: Attempt = (action) => {
    setError("");
    return action().catch(fail);
  };
  const [run, show] = useRun(api, fail);
  const [series, showSeries] = useSeries(api, fail);
  const shown = run ?? series;
  const isBusy = !!shown && isUnfinished(shown.status);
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
    activeTab().then(async (current) => {
      setTab(current);
      const news = await runToShow(firstRecent, current?.id);
      if (news) await open(news, () => !hasStarted.current).catch(fail);
    });
    chrome.commands.getAll().then(([open]) => setShortcut(open?.shortcut ?? ""));
  }, [firstRecent, fail, open]);

  useEffect(() => {
    if (!shown || isBusy) return;
    chrome.runtime.sendMessage("seen");
    activeTab().then(setTab);
    // A sentence that failed comes back, ready to be corrected.
    if (run?.status === "failed" && !run.command.includes(MASK))
      setCommand((typed) => typed || run.command);
    box.current?.focus();
  }, [run, shown, isBusy]);

  const hasTyped = command !== "";
  useEffect(() => {
    if (!hasTyped || tab?.id === undefined) return;
    // The page readies itself while the user types. If it may not, the run says why.
    const script = { target: { tabId: tab.id }, files: ["page.js"], injectImmediately: true };
    chrome.scripting.executeScript(script).catch(() => undefined);
  }, [hasTyped, tab]);

  const start = (sentence: string) =>
    attempt(async () => {
      if (isStarting.current) return;
      isStarting.current = hasStarted.current = true;
      try {
        const asked = {
          command: sentence,
          tab: await tabState(),
          attachments: await encoded(files),
        };
        show(rows ? undefined : await api.start(asked));
        showSeries(rows && (await api.startSeries({ run: asked, file: await encodedRows(rows) })));
        setRows(undefined);
        setCommand("");
      } finally {
        isStarting.current = false;
      }
    });
  const resume = (id: string, resend: Resumption["resend"]) =>
    attempt(async () => showSeries(await api.resumeSeries(id, { tab: await tabState(), resend })));
  const goBack = () =>
    attempt(async () => {
      show();
      showSeries();
      setCommand("");
      box.current?.focus();
      setRecent(await api.recent());
    });
  const disconnect = () =>
    attempt(async () => {
      await api.unpair();
      await forgetPairing();
      onLost();
    });

  return (
    <>
      <Brand>{tab && <span class="site">on {site(tab.url)}</span>}</Brand>
      <CommandBox
        box={box}
        value={command}
        history={recent.map((one) => one.command).filter((said) => !said.includes(MASK))}
        isBusy={isBusy}
        onChange={setCommand}
        onSubmit={start}
      >
        <RowsButton
          onChange={(file) => {
            setRows(file);
            box.current?.focus();
          }}
        />
        <AttachButton files={files} onChange={setFiles} />
      </CommandBox>
      <ChosenRows file={rows} onChange={setRows} />
      <Attached files={files} onChange={setFiles} />
      <main>
        {error && (
          <p class="error" role="alert">
            {error}
          </p>
        )}
        {run && <RunView api={api} run={run} attempt={attempt} onNews={show} onBack={goBack} />}
        {series && (
          <SeriesView
            api={api}
            series={series}
            attempt={attempt}
            onNews={showSeries}
            onResume={(resend) => resume(series.id, resend)}
            onBack={goBack}
          />
        )}
        {!shown && !rows && <Suggestions api={api} tab={tab} onPick={start} />}
        {!shown && rows && <RowsHint onPick={start} />}
        {!shown && <RecentRuns runs={recent} onPick={(one) => attempt(() => open(one))} />}
      </main>
      {!shown && (
        <footer>
          <span>
            {shortcut && (
              <>
                Open with <kbd>{shortcut}</kbd>
              </>
            )}
          </span>
          <button type="button" class="link" onClick={() => chrome.runtime.openOptionsPage()}>
            Profiles and secrets
          </button>
          {canUnpair && (
            <button type="button" class="link" onClick={disconnect}>
              Disconnect
            </button>
          )}
        </footer>
      )}
    </>
  );
}
