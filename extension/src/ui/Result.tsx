// What a run produced, and the ways to take it elsewhere.
import { useEffect, useState } from "preact/hooks";
import type { Api } from "../common/api";
import type { Export, RunFile } from "../common/contracts";
import { Candidates } from "./Candidates";
import { count } from "./format";
import { Icon } from "./Icon";
import { Dropped, type Edits, keptColumns, Rows } from "./Rows";
import type { RunProps } from "./RunView";
import { type Picker, usePicker } from "./usePicker";

const DOWNLOADS: Record<"table" | "text" | "json", Record<string, Export["format"]>> = {
  table: {
    CSV: "csv",
    "CSV for Excel": "csv",
    Excel: "xlsx",
    TSV: "tsv",
    JSON: "json",
    Markdown: "markdown",
  },
  text: { Text: "text", Markdown: "markdown" },
  json: { JSON: "json" },
};

export function Result(props: RunProps) {
  const { api, run } = props;
  const [isInTab, setInTab] = useState(false);
  useEffect(() => {
    chrome.tabs
      .query({ active: true, currentWindow: true })
      .then(([tab]) => setInTab(tab?.id === run.tab_id && tab.url === run.final_url));
  }, [run]);
  const picker = usePicker(api, run, isInTab);
  return (
    <>
      <Preview {...props} picker={picker} />
      {picker && <Candidates {...props} picker={picker} />}
    </>
  );
}

function Preview({ api, run, attempt, picker }: RunProps & { picker?: Picker }) {
  const { result } = run;
  const [isCopied, setCopied] = useState(false);
  const [chosen, choose] = useState("");
  const [edits, onEdit] = useState<Edits>(new Map());
  if (!result) return null;

  const isJson = result.kind === "text" && result.data !== undefined;
  const formats = DOWNLOADS[isJson ? "json" : result.kind];
  const isMarkdown = result.kind === "text" && result.is_markdown;
  const [usual = ""] = isMarkdown ? ["Markdown"] : Object.keys(formats);
  const name = chosen || usual;
  const shown = result.kind === "table" ? result.rows.length : [...result.text].length;
  const size = count(run.result_size, result.kind === "table" ? "row" : "character");
  const columns = result.kind === "table" ? keptColumns(result, edits) : [];
  const copy = async () => {
    await navigator.clipboard.writeText(
      (await api.resultAs(run.id, "text", columns)).replace(/\n$/, ""),
    );
    setCopied(true);
  };
  const download = () =>
    api.downloadResult(run.id, formats[name] ?? "text", name === "CSV for Excel", columns);

  return (
    <div class="result">
      <section
        class="preview"
        aria-label="Result"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        onMouseEnter={() => picker?.mark((all) => all.find(({ is_chosen }) => is_chosen))}
        onMouseLeave={() => picker?.mark()}
      >
        {result.kind === "table" ? (
          <Rows table={result} edits={edits} onEdit={onEdit} />
        ) : isJson ? (
          <pre>{result.text}</pre>
        ) : (
          <p dir="auto">{result.text}</p>
        )}
      </section>
      {result.kind === "table" && <Dropped table={result} edits={edits} onEdit={onEdit} />}
      <div class="buttons">
        <span class="quiet">
          {shown < run.result_size ? `${shown.toLocaleString("en")} of ${size}` : size}
        </span>
        <button type="button" aria-live="polite" onClick={() => attempt(copy)}>
          <Icon name={isCopied ? "succeeded" : "copy"} /> {isCopied ? "Copied" : "Copy"}
        </button>
        <span class="joined">
          <button type="button" onClick={() => attempt(download)}>
            <Icon name="download" /> Download
          </button>
          <select aria-label="Format" value={name} onChange={(e) => choose(e.currentTarget.value)}>
            {Object.keys(formats).map((option) => (
              <option key={option}>{option}</option>
            ))}
          </select>
        </span>
      </div>
    </div>
  );
}

/** Files that the result's own Download button does not already offer. */
export function Files({ api, run, attempt }: RunProps) {
  const isOffered = (file: RunFile) => run.files.length === 1 && file.media_type !== "image/png";
  return run.files
    .filter((file) => !isOffered(file))
    .map((file) => (
      <div key={file.id} class="file">
        {file.media_type === "image/png" && <Picture api={api} file={file} />}
        <div class="buttons">
          <span class="quiet said">{file.name}</span>
          <button type="button" onClick={() => attempt(() => api.download(`files/${file.id}`))}>
            <Icon name="download" /> Download
          </button>
        </div>
      </div>
    ));
}

function Picture({ api, file }: { api: Api; file: RunFile }) {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    api.content(file).then((blob) => setUrl(URL.createObjectURL(blob)));
  }, [api, file]);
  return url ? <img src={url} alt="The tab as it was captured" /> : null;
}
