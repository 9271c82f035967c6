// The connected popup. It keeps nothing: runs live on the server, and go on when it closes.
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { type Api, RefusedError, ServerDownError } from "../common/api";
import { MASK, type Routine, type RunRequest, type RunSummary } from "../common/contracts";
import { forgetPairing } from "../common/pairing";
import { isUnfinished, messageOf } from "../common/protocol";
import type { Draft } from "../recorder/draft";
import { AttachButton, Attached, ChosenRows, RowsButton } from "./Attachments";
import { CommandBox } from "./CommandBox";
import { Footer } from "./Footer";
import { site } from "./format";
import { ModelChoice } from "./ModelChoice";
import { Brand } from "./Notice";
import { RecentRuns, RowsHint, Suggestions } from "./Overview";
import { RecordButton, Recorder } from "./Recorder";
import { Routines } from "./Routines";
import { type Attempt, RunView } from "./RunView";
import { SeriesView } from "./SeriesView";
import { activeTab, useShown } from "./useShown";
import { useStored } from "./useStored";

interface Props {
  api: Api;
  recent: RunSummary[];
  canUnpair: boolean;
  onLost: () => void;
}

const chooseModel = (model?: string) => chrome.storage.local.set({ model: model ?? null });

export function Workspace({ api, recent: firstRecent, canUnpair, onLost }: Props) {
  const [tab, setTab] = useState<chrome.tabs.Tab>();
  const [recent, setRecent] = useState(firstRecent);
  const [command, setCommand] = useState("");
  const [files, setFiles] = useState<File[]>([]);
  const [rows, setRows] = useState<File>();
  const [saved, setSaved] = useState<Routine>();
  const [error, setError] = useState("");
  const draft = useStored<Draft>("draft");
  const model = useStored<string>("model");
  const box = useRef<HTMLTextAreaElement>(null);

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
  const { run, series, show, showSeries, ...runs } = useShown(api, firstRecent, fail);
  const shown = run ?? series;
  const isBusy = !!shown && isUnfinished(shown.status);

  useEffect(() => void activeTab().then(setTab), []);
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

  const start = (request: RunRequest) =>
    attempt(async () => {
      if (!(await runs.start({ ...request, model }, files, rows))) return;
      setRows(undefined);
      setSaved(undefined);
      setCommand("");
    });
  const say = (sentence: string) => start({ command: sentence });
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

  const alert = error && (
    <p class="error" role="alert">
      {error}
    </p>
  );
  if (draft && !shown) {
    return (
      <>
        <Brand />
        <main>
          {alert}
          <Recorder {...{ api, draft, tab, attempt }} onError={fail} onSaved={setSaved} />
        </main>
      </>
    );
  }
  return (
    <>
      <Brand>
        {tab && <span class="site">on {site(tab.url)}</span>}
        {!isBusy && !draft && <RecordButton tab={tab} />}
      </Brand>
      <CommandBox
        box={box}
        value={command}
        history={recent.map((one) => one.command).filter((said) => !said.includes(MASK))}
        isBusy={isBusy}
        onChange={setCommand}
        onSubmit={say}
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
        {alert}
        {run && <RunView api={api} run={run} attempt={attempt} onNews={show} onBack={goBack} />}
        {series && (
          <SeriesView
            api={api}
            series={series}
            attempt={attempt}
            onNews={showSeries}
            onResume={(resend) => attempt(() => runs.resume(series.id, resend))}
            onBack={goBack}
          />
        )}
        {!shown && !rows && <Routines api={api} tab={tab} saved={saved} onRun={start} />}
        {!shown && !rows && <Suggestions api={api} tab={tab} onPick={say} />}
        {!shown && rows && <RowsHint onPick={say} />}
        {!shown && <RecentRuns runs={recent} onPick={(one) => attempt(() => runs.open(one))} />}
      </main>
      {!shown && (
        <Footer onDisconnect={canUnpair ? disconnect : undefined}>
          <ModelChoice api={api} value={model} onChange={chooseModel} />
        </Footer>
      )}
    </>
  );
}
