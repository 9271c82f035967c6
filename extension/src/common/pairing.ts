// Which server this browser belongs to.

export interface Paired {
  server: string;
  token: string;
  device_id: string;
}

export interface Invitation {
  server: string;
  code: string;
}

export const LOOPBACK_HOSTS = ["127.0.0.1", "localhost"];

export async function loadPairing(): Promise<Paired | undefined> {
  return (await launcherPairing()) ?? (await storedPairing());
}

/** The browser that TaskPilot launches finds this file in its copy of the extension. */
export async function launcherPairing(): Promise<Paired | undefined> {
  const response = await fetch("/paired.json").catch(() => undefined);
  return response?.json();
}

async function storedPairing(): Promise<Paired | undefined> {
  const { paired } = await chrome.storage.local.get<{ paired?: Paired }>("paired");
  return paired?.server && paired.token ? paired : undefined;
}

export function savePairing(paired: Paired): Promise<void> {
  return chrome.storage.local.set({ paired });
}

export function forgetPairing(): Promise<void> {
  return chrome.storage.local.remove("paired");
}

/** Reads the link that `taskpilot up` prints. Only a server on this machine may invite. */
export function readInvitation(link: string): Invitation | undefined {
  const url = URL.canParse(link) ? new URL(link) : undefined;
  if (url?.protocol !== "http:" || !LOOPBACK_HOSTS.includes(url.hostname)) return undefined;
  const code = url.hash.slice(1);
  return url.pathname === "/pair" && /^[\w-]{24}$/.test(code)
    ? { server: url.origin, code }
    : undefined;
}
