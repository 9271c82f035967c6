/** The address, if a run may load it. The server's urls.py makes the same check. */
export function webUrl(text: string | undefined): URL | undefined {
  if (!text || !URL.canParse(text)) return undefined;
  const url = new URL(text);
  const isWeb = url.protocol === "http:" || url.protocol === "https:";
  return isWeb && !url.username && !url.password ? url : undefined;
}

/** The same host and port, with or without "www". */
export function isSameSite(address: string, from: string): boolean {
  const [there, here] = [webUrl(address), webUrl(from)];
  const hostOf = (url: URL) => url.host.replace(/^www\./, "");
  return !!there && !!here && hostOf(there) === hostOf(here);
}
