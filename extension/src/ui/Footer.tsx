import { useEffect, useState } from "preact/hooks";

/** Without `onDisconnect`, this browser cannot be unpaired. */
export function Footer({ onDisconnect }: { onDisconnect?: () => void }) {
  const [shortcut, setShortcut] = useState("");
  useEffect(() => {
    chrome.commands.getAll().then(([open]) => setShortcut(open?.shortcut ?? ""));
  }, []);
  return (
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
      {onDisconnect && (
        <button type="button" class="link" onClick={onDisconnect}>
          Disconnect
        </button>
      )}
    </footer>
  );
}
