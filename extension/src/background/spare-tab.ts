// Making a tab takes longer than loading most pages, so a headless browser keeps a fresh one ready.

// Runs that follow each other closely would only compete with the making of it.
const IDLE_MS = 100;

let spare: Promise<chrome.tabs.Tab> | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

export function prepareSpareTab(): void {
  if (!navigator.userAgent.includes("HeadlessChrome")) return;
  clearTimeout(timer);
  timer = setTimeout(() => {
    spare ??= chrome.tabs.create({ url: "about:blank" });
  }, IDLE_MS);
}

export async function takeSpareTab(): Promise<number | undefined> {
  clearTimeout(timer);
  const taken = spare;
  spare = undefined;
  return (await taken?.catch(() => undefined))?.id;
}
