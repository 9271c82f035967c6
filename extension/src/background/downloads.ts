import type { Acted, SaveFile } from "../common/contracts";
import { StepError } from "../common/protocol";
import type { Job } from "./job";
import { listen } from "./waiting";

export async function saveFile(file: SaveFile, job: Job): Promise<undefined> {
  const { server, token } = job.paired;
  const id = await chrome.downloads.download({
    url: `${server}/v1/files/${encodeURIComponent(file.file_id)}`,
    headers: [{ name: "Authorization", value: `Bearer ${token}` }],
    filename: file.name,
  });
  await onDisk(id, job);
}

/** With `mustBeFile`, a web page in the file's place, such as a sign-in form, is a failure. */
export async function finished(
  ids: number[],
  job: Job,
  mustBeFile = false,
): Promise<Omit<Acted, "kind">> {
  const items = await Promise.all(ids.map((id) => onDisk(id, job)));
  const page = mustBeFile && items.find(({ mime }) => mime === "text/html");
  if (page) {
    await chrome.downloads.removeFile(page.id);
    throw new StepError("http_error", `${page.url} gave a web page in place of the file.`);
  }
  return {
    summary: `Downloaded ${items.map(nameOf).join(", ")}`,
    downloads: items.map(({ filename }) => filename),
  };
}

function nameOf({ filename, url }: chrome.downloads.DownloadItem): string {
  return (filename || url).replace(/.*[\\/]/, "");
}

function onDisk(id: number, { signal }: Job): Promise<chrome.downloads.DownloadItem> {
  const { promise, resolve, reject } = Promise.withResolvers<chrome.downloads.DownloadItem>();
  const check = async () => {
    const [item] = await chrome.downloads.search({ id });
    const isHeld =
      item && !/^(safe|accepted|allowlisted|deepScannedSafe|async|prompt)/.test(item.danger);
    if (item?.state === "complete") resolve(item);
    else if (item?.state !== "in_progress" || isHeld) {
      const cause = isHeld
        ? "it may be harmful"
        : (item?.error?.toLowerCase().replaceAll("_", " ") ?? "removed");
      reject(
        new StepError(
          "unavailable",
          `The browser did not save ${item ? nameOf(item) : "the file"} (${cause}).`,
        ),
      );
    }
  };
  listen(chrome.downloads.onChanged, (change) => change.id === id && check(), signal);
  check();
  return promise;
}
