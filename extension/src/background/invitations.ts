// A pairing link is answered on the extension's own page, which no site can draw over or click.
import { LOOPBACK_HOSTS, readInvitation } from "../common/pairing";

export function offerPairing(page: { tabId: number; frameId: number; url: string }): void {
  if (page.frameId === 0 && readInvitation(page.url)) {
    chrome.tabs.update(page.tabId, { url: `/pair.html#${encodeURIComponent(page.url)}` });
  }
}

/** The link may have been opened before the extension was installed. */
export async function offerPairingInOpenTabs(): Promise<void> {
  const tabs = await chrome.tabs.query({ url: LOOPBACK_HOSTS.map((host) => `http://${host}/*`) });
  for (const { id, url } of tabs) {
    if (id && url) offerPairing({ tabId: id, frameId: 0, url });
  }
}
