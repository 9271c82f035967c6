import type { SaveFile } from "../common/contracts";
import { StepError } from "../common/protocol";
import type { Job } from "./executor";
import { listen } from "./waiting";

/** Finishes only when the file is on disk. */
export async function saveFile(file: SaveFile, { paired, signal }: Job): Promise<undefined> {
  const id = await chrome.downloads.download({
    url: `${paired.server}/v1/files/${encodeURIComponent(file.file_id)}`,
    headers: [{ name: "Authorization", value: `Bearer ${paired.token}` }],
    filename: file.name,
  });
  const { promise, resolve, reject } = Promise.withResolvers<undefined>();
  const check = async () => {
    const [item] = await chrome.downloads.search({ id });
    if (item?.state === "complete") resolve(undefined);
    else if (item?.state !== "in_progress") {
      const cause = item?.error?.toLowerCase().replaceAll("_", " ") ?? "removed";
      reject(new StepError("unavailable", `The browser did not save ${file.name} (${cause}).`));
    }
  };
  listen(chrome.downloads.onChanged, (change) => change.id === id && check(), signal);
  check();
  return promise;
}
