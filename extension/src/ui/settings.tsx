// The page where profiles and secrets are kept, and memory is shown.
import { render } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../common/protocol";
import { loadVault, saveVault, type Vault } from "../common/vault";
import { Memory } from "./Memory";
import { Brand } from "./Notice";
import { Profiles } from "./Profiles";
import { Secrets } from "./Secrets";

function Settings({ stored }: { stored: Vault }) {
  const [vault, setVault] = useState(stored);
  const [status, setStatus] = useState("");
  const change = (part: Partial<Vault>) => {
    setVault((before) => ({ ...before, ...part }));
    saveVault(part).then(
      () => setStatus("Saved"),
      (error) => setStatus(`Not saved: ${messageOf(error)}`),
    );
  };
  return (
    <>
      <Brand>
        <span class="site" role="status">
          {status}
        </span>
      </Brand>
      <main>
        <Profiles profiles={vault.profiles} onChange={(profiles) => change({ profiles })} />
        <Secrets secrets={vault.secrets} onChange={(secrets) => change({ secrets })} />
        <Memory />
      </main>
    </>
  );
}

loadVault().then((stored) => render(<Settings stored={stored} />, document.body));
