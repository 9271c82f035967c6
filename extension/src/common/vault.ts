// The profiles and secrets that the user keeps in this browser.

export interface Profile {
  name: string;
  /** By HTML autocomplete token. */
  details: Record<string, string>;
}

export interface SavedSecret {
  name: string;
  origin: string;
  value: string;
}

export interface Vault {
  /** The first is the usual one. */
  profiles: Profile[];
  secrets: SavedSecret[];
}

export function loadVault(): Promise<Vault> {
  const empty: Vault = { profiles: [], secrets: [] };
  return chrome.storage.local.get<Vault>(empty);
}

export function saveVault(change: Partial<Vault>): Promise<void> {
  return chrome.storage.local.set(change);
}
