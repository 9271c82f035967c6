// Numbers, times and addresses as a person would say them.
import { webUrl } from "../common/urls";

const UNITS = [
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
] as const;

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function duration(ms: number): string {
  return ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function ago(time: string): string {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  const [unit, size] = UNITS.find(([, size]) => seconds >= size) ?? [];
  if (!unit) return "just now";
  return new Intl.RelativeTimeFormat("en", { style: "short" }).format(
    -Math.floor(seconds / size),
    unit,
  );
}

export function site(url: string | undefined): string {
  return webUrl(url)?.host.replace(/^www\./, "") ?? "a browser page";
}
