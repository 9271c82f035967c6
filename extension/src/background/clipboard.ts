import type { WriteClipboard } from "../common/contracts";
import { StepError } from "../common/protocol";

export async function writeClipboard({ text }: WriteClipboard): Promise<undefined> {
  // An extension may have only one offscreen document at a time.
  const wasCopied = await navigator.locks.request("offscreen", async () => {
    await chrome.offscreen.createDocument({
      url: "offscreen.html",
      reasons: ["CLIPBOARD"],
      justification: "Copy a run's result when the popup may be closed.",
    });
    try {
      return await chrome.runtime.sendMessage({ copy: text });
    } finally {
      await chrome.offscreen.closeDocument();
    }
  });
  if (!wasCopied)
    throw new StepError("unavailable", "The browser would not write to the clipboard.");
}
