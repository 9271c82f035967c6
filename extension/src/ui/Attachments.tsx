// The files that the next sentence may upload.

import { base64Of } from "../common/base64";
import { type Attachment, MAX_ATTACHED_BYTES } from "../common/contracts";
import { Icon } from "./Icon";

interface Props {
  files: File[];
  onChange: (files: File[]) => void;
}

export function AttachButton({ files, onChange }: Props) {
  const add = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    onChange([...files, ...(input.files ?? [])]);
    input.value = "";
  };
  return (
    <label class="attach" title="Attach a file">
      <Icon name="attach" />
      <input type="file" multiple aria-label="Attach a file" onChange={add} />
    </label>
  );
}

export function Attached({ files, onChange }: Props) {
  if (!files.length) return null;
  return (
    <div class="chips attached">
      {files.map((file) => (
        <button
          key={file.name}
          type="button"
          aria-label={`Remove ${file.name}`}
          onClick={() => onChange(files.filter((other) => other !== file))}
        >
          <span class="said">{file.name}</span> <Icon name="failed" />
        </button>
      ))}
    </div>
  );
}

export function encoded(files: File[]): Promise<Attachment[]> {
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_ATTACHED_BYTES) {
    throw new Error(`The attachments are over the limit of ${MAX_ATTACHED_BYTES / 2 ** 20} MB.`);
  }
  return Promise.all(
    files.map(async (file) => ({
      name: file.name,
      media_type: file.type,
      content: await base64Of(file),
    })),
  );
}
