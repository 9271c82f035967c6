// The connected popup. It keeps nothing: runs live on the server, and go on when it closes.
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { type Api, RefusedError, ServerDownError } from "../common/api";
import { MASK, type RunSummary } from "../common/contracts";
import { forgetPairing } from "../common/pairing";
import { isUnfinished, messageOf } from "../common/protocol";
import { AttachButton, Attached, encoded } from "./Attachments";
import { CommandBox } from "./CommandBox";
import { site } from "./format";
import { Brand } from "./Notice";
import { RecentRuns, Suggestions } from "./Overview";
import { type Attempt, RunView } from "./RunView";
import { useRun } from "./useRun";

interface Props {
  api: Api;
  recent: RunSummary[];
  canUnpair: boolean;
  onLost: () => void;
}

async function activeTab(): Promise<chrome.tabs.Tab | undefined> {
  return (await chrome.tabs.query({ active: true, currentWindow: true }))[0];
}

/** A run that needs the user, is going on in this tab, or ended while the popup was closed. */
async function runToShow(recent: RunSummary[], tabId?: number): Promise<RunSummary | undefined> {
  const hasNews = (await chrome.action.getBadgeText({})) !== "";
  return (
    recent.find((run) => run.status === "awaiting_confirmation") ??
    recent.find((run) => run.status === "running" && run.tab_id === tabId) ??
    (hasNews ? recent[0] : undefined)
  );
}

export function Workspace({ api, recent: firstRecent, canUnpair, onLost }: Props) {
  const [tab, setTab] = useState<chrome.tabs.Tab>();
  const [recent, setRecent] = useState(firstRecent);

  const [command, setCommand] = useState("");
  const [files, setFiles] = useState<File[]>([]);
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
  const isBusy = !!run && isUnfinished(run.status);

  useEffect(() => {
    activeTab().then(async (current) => {
      setTab(current);
      const shown = await runToShow(firstRecent, current?.id);
      const whole = shown && (await api.run(shown.id).catch(fail));
      if (whole && !hasStarted.current) show(whole);
    });
    chrome.commands.getAll().then(([open]) => setShortcut(open?.shortcut ?? ""));
  }, [firstRecent, api, fail, show]);

  useEffect(() => {
    if (!run || isBusy) return;
    chrome.runtime.sendMessage("seen");
    activeTab().then(setTab);
    // A sentence that failed comes back, ready to be corrected.
    if (run.status === "failed" && !run.command.includes(MASK))
      setCommand((typed) => typed || run.command);
    box.current?.focus();
  }, [run, isBusy]);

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
        const { id = -1, url = "", title = "" } = (await activeTab()) ?? {};
        const attachments = await encoded(files);
        show(await api.start({ command: sentence, tab: { id, url, title }, attachments }));
        setCommand("");
      } finally {
        isStarting.current = false;
      }
    });
  const goBack = () =>
    attempt(async () => {
      show();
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
        <AttachButton files={files} onChange={setFiles} />
      </CommandBox>
      <Attached files={files} onChange={setFiles} />
      <main>
        {error && (
          <p class="error" role="alert">
            {error}
          </p>
        )}
        {run && <RunView api={api} run={run} attempt={attempt} onNews={show} onBack={goBack} />}
        {!run && <Suggestions api={api} tab={tab} onPick={start} />}
        {!run && (
          <RecentRuns runs={recent} onPick={(id) => attempt(async () => show(await api.run(id)))} />
        )}
      </main>
      {!run && (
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
