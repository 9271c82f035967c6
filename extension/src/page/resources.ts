// A page's links, images and metadata.
import type { Image, Link } from "../common/contracts";
import { findAll, isShown } from "./dom";
import { oneLine, visibleText } from "./text";

// Where lazy loaders keep the address of an image that has not been scrolled to.
const LAZY_SOURCES = ["data-src", "data-lazy-src", "data-original"];

export function absolute(address: string | null): string {
  const text = address?.trim();
  return text && URL.canParse(text, document.baseURI) ? new URL(text, document.baseURI).href : "";
}

export function readLinks(): Link[] {
  return findAll("a[href], area[href]").map((link) => {
    const isVisible = isShown(link);
    const text =
      (isVisible && link.firstElementChild ? visibleText(link) : link.textContent).trim() ||
      link.ariaLabel ||
      link.getAttribute("title") ||
      (link.querySelector("img") ?? link).getAttribute("alt");
    return [absolute(link.getAttribute("href")), oneLine(text ?? ""), isVisible];
  });
}

export function readImages(): Image[] {
  return findAll<HTMLImageElement>("img").map(readImage);
}

export function readImage(image: HTMLImageElement): Image {
  const lazy = absolute(LAZY_SOURCES.map((name) => image.getAttribute(name)).find(Boolean) ?? "");
  const offered = image.getAttribute("src") ?? image.srcset.trim().split(/,?\s/)[0] ?? "";
  const url = lazy || absolute(image.currentSrc || offered);
  const isLoaded = url === image.currentSrc && image.naturalWidth > 0;
  const stated = (side: string) => (lazy ? 0 : Number(image.getAttribute(side)) | 0);
  return [
    url.startsWith("data:") ? "" : url,
    oneLine(image.alt),
    isLoaded ? image.naturalWidth : stated("width"),
    isLoaded ? image.naturalHeight : stated("height"),
  ];
}

export function readMetadata(): [string, string][] {
  const canonical = document.querySelector("link[rel~=canonical]")?.getAttribute("href") ?? "";
  const tags = Array.from(document.querySelectorAll("meta"), (tag): [string, string] => [
    tag.getAttribute("property") ?? tag.name,
    tag.content,
  ]);
  return [
    ["title", document.title],
    ["url", location.href],
    ["canonical", absolute(canonical)],
    ["language", document.documentElement.lang],
    // Sites keep session secrets in meta tags too, and those stay in the browser.
    ...tags.filter(([name]) => name && !/csrf|xsrf|token|nonce|secret|session|key$/i.test(name)),
  ];
}
