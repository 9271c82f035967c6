// The one approval that connects this browser to a server.
import { render } from "preact";
import { useState } from "preact/hooks";
import { request } from "../common/api";
import type { Pairing, PairingRequest } from "../common/contracts";
import { type Invitation, launcherPairing, readInvitation, savePairing } from "../common/pairing";
import { messageOf } from "../common/protocol";
import { Notice } from "./Notice";

interface BrowserIdentity {
  platform: string;
  brands: { brand: string }[];
}

function browserName(): string {
  const { brands, platform } = Reflect.get(navigator, "userAgentData") as BrowserIdentity;
  const own = brands.find(({ brand }) => !/not.*brand|chromium/i.test(brand));
  return `${own?.brand ?? "Chromium"} on ${platform}`;
}

async function accept({ server, code }: Invitation): Promise<void> {
  if (await launcherPairing()) {
    throw new Error("This is TaskPilot's own browser. Open the link in the one that you use.");
  }
  const answer: PairingRequest = { code, name: browserName() };
  const response = await request(`${server}/v1/pairings`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(answer),
  });
  const pairing: Pairing = await response.json();
  await savePairing({ server, ...pairing });
}

function Pair({ invitation }: { invitation: Invitation }) {
  const [state, setState] = useState<"asking" | "working" | "done">("asking");
  const [error, setError] = useState("");
  const connect = async () => {
    setState("working");
    try {
      await accept(invitation);
      setState("done");
    } catch (cause) {
      setError(messageOf(cause));
      setState("asking");
    }
  };

  if (state === "done") {
    return (
      <Notice title="Connected">
        <p>
          On any page, choose TaskPilot in the toolbar or press <kbd>Alt+Shift+K</kbd>, and say what
          you want done.
        </p>
      </Notice>
    );
  }
  return (
    <Notice title="Connect this browser?">
      <p>The TaskPilot server at this address will be able to read and act on your pages.</p>
      <pre>{invitation.server}</pre>
      <p class="quiet">Connect only if you have just opened the link that TaskPilot printed.</p>
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
      <div class="buttons">
        <button type="button" class="primary" disabled={state === "working"} onClick={connect}>
          Connect
        </button>
        <button type="button" onClick={closeTab}>
          Cancel
        </button>
      </div>
    </Notice>
  );
}

async function closeTab(): Promise<void> {
  const tab = await chrome.tabs.getCurrent();
  if (tab?.id) await chrome.tabs.remove(tab.id);
}

const invitation = readInvitation(decodeURIComponent(location.hash.slice(1)));
render(
  invitation ? (
    <Pair invitation={invitation} />
  ) : (
    <Notice title="This is not a pairing link">
      <p>
        Run <code>taskpilot pair</code> for a new one.
      </p>
    </Notice>
  ),
  document.body,
);
