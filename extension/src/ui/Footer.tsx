import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

interface Props {
  /** Without it, this browser cannot be unpaired. */
  onDisconnect?: () => void;
  children: ComponentChildren;
}

export function Footer({ onDisconnect, children }: Props) {
  const [shortcut, setShortcut] = useState("");
  useEffect(() => {
    chrome.commands.getAll().then(([open]) => setShortcut(open?.shortcut ?? ""));
  }, []);
  return (
    <footer>
      {children}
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
      {onDisconnect && (
        <button type="button" class="link" onClick={onDisconnect}>
          Disconnect
        </button>
      )}
    </footer>
  );
}
