// The extension's own record of what its user approved, so that it need not take the server's word.
import type { Gate } from "./contracts";

const keyFor = (runId: string) => `approved:${runId}`;

export async function approvedHere(runId: string): Promise<Gate[]> {
  const key = keyFor(runId);
  return (await chrome.storage.session.get<Record<string, Gate[]>>(key))[key] ?? [];
}

export async function recordApproval(runId: string, gates: Gate[]): Promise<void> {
  await chrome.storage.session.set({ [keyFor(runId)]: [...(await approvedHere(runId)), ...gates] });
}

export function forgetApprovals(runId: string): Promise<void> {
  return chrome.storage.session.remove(keyFor(runId));
}
