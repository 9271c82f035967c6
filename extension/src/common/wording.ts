// Small helpers for the sentences that users read.

const MOST_LISTED = 12;

/** Someone else's words, on one line and of bounded length. */
export function quoted(text: string, limit = 60): string {
  const line = text.replace(/\s+/g, " ").trim();
  return `“${line.length > limit ? `${line.slice(0, limit - 1)}…` : line}”`;
}

export function listed(items: string[], separator = ", "): string {
  const more = items.length - MOST_LISTED;
  return items.slice(0, MOST_LISTED).join(separator) + (more > 0 ? ` and ${more} more` : "");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Ends a sentence, unless the quotation at its end already does. */
export function closing(text: string): string {
  return /[.!?]”?$/.test(text) ? text : `${text}.`;
}
