// The files that the next sentence may upload, and the one whose rows it is to be run for.

import { base64Of } from "../common/base64";
import {
  type Attachment,
  MAX_ATTACHED_BYTES,
  MAX_ROW_FILE_BYTES,
  type RowFile,
} from "../common/contracts";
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

interface RowsProps {
  file: File | undefined;
  onChange: (file?: File) => void;
}

export function RowsButton({ onChange }: Pick<RowsProps, "onChange">) {
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    onChange(input.files?.[0]);
    input.value = "";
  };
  const purpose = "Run for each row of a spreadsheet";
  return (
    <label class="attach" title={purpose}>
      <Icon name="rows" />
      <input type="file" accept=".csv,.tsv,.txt,.xlsx" aria-label={purpose} onChange={choose} />
    </label>
  );
}

export function ChosenRows({ file, onChange }: RowsProps) {
  if (!file) return null;
  return (
    <div class="chips attached">
      <button type="button" aria-label={`Remove ${file.name}`} onClick={() => onChange()}>
        <span class="said">For each row of {file.name}</span> <Icon name="failed" />
      </button>
    </div>
  );
}

export async function encodedRows(file: File): Promise<RowFile> {
  if (file.size > MAX_ROW_FILE_BYTES)
    throw new Error(`${file.name} is over the limit of ${MAX_ROW_FILE_BYTES / 2 ** 20} MB.`);
  return { name: file.name, content: await base64Of(file) };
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
