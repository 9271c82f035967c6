// Finds out whether there is a server to talk to, and shows the workspace or says why not.
import { render } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { Api, RefusedError } from "../common/api";
import type { RunSummary } from "../common/contracts";
import { launcherPairing, loadPairing } from "../common/pairing";
import { Notice } from "./Notice";
import { Workspace } from "./Workspace";

const RETRY_MS = 1500;

type Standing =
  | { is: "unpaired" | "outdated" }
  | { is: "down"; server: string }
  | { is: "ready"; api: Api; recent: RunSummary[]; canUnpair: boolean };

async function findStanding(): Promise<Standing> {
  const paired = await loadPairing();
  if (!paired) return { is: "unpaired" };
  // The worker may be asleep between tries, and a run needs its socket now.
  chrome.runtime.sendMessage("connect").catch(() => undefined);
  const api = new Api(paired);
  try {
    const recent = await api.recent();
    if ((await chrome.storage.session.get("outdated")).outdated) return { is: "outdated" };
    return { is: "ready", api, recent, canUnpair: !(await launcherPairing()) };
  } catch (error) {
    const isRevoked = error instanceof RefusedError && error.problem.code === "unauthorized";
    return isRevoked ? { is: "unpaired" } : { is: "down", server: paired.server };
  }
}

function Popup() {
  const [standing, setStanding] = useState<Standing>();
  const check = useCallback(() => findStanding().then(setStanding), []);
  useEffect(() => {
    if (standing?.is === "ready") return undefined;
    const timer = setTimeout(check, standing ? RETRY_MS : 0);
    return () => clearTimeout(timer);
  }, [standing, check]);

  switch (standing?.is) {
    case "ready":
      return <Workspace {...standing} onLost={check} />;
    case "down":
      return <ServerDown server={new URL(standing.server)} />;
    case "unpaired":
      return (
        <Notice title="Connect this browser">
          <p>Start TaskPilot in a terminal, then open the link that it prints.</p>
          <pre>taskpilot up</pre>
          <p class="quiet">
            In a clone of the project, that is <code>./scripts/start</code>. If it is running
            already, <code>taskpilot pair</code> prints a new link.
          </p>
        </Notice>
      );
    case "outdated":
      return (
        <Notice title="The extension and the server differ">
          <p>
            They are from different versions of TaskPilot. Reloading picks up the installed one.
          </p>
          <button type="button" class="primary" onClick={() => chrome.runtime.reload()}>
            Reload the extension
          </button>
        </Notice>
      );
    default:
      return null;
  }
}

function ServerDown({ server }: { server: URL }) {
  return (
    <Notice title="The server is not running">
      <p>Start it in a terminal. This window carries on as soon as it answers at {server.host}.</p>
      <pre>taskpilot up --no-browser --port {server.port}</pre>
      <p class="quiet">
        In a clone of the project, write <code>./scripts/start</code> for <code>taskpilot</code>.
      </p>
    </Notice>
  );
}

render(<Popup />, document.body);
