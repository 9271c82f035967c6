// One run for each row of a file: the preview, then each row's outcome.

import type { Api } from "../common/api";
import type { Resumption, RowOutcome, Series } from "../common/contracts";
import { isUnfinished } from "../common/protocol";
import { count } from "./format";
import { Icon } from "./Icon";
import { type Attempt, STATUS_WORDS } from "./RunView";
import { SeriesPreview } from "./SeriesPreview";

const ROWS_SHOWN = 100;

export interface SeriesProps {
  api: Api;
  series: Series;
  attempt: Attempt;
  onNews: (series: Series) => void;
}

interface Props extends SeriesProps {
  onResume: (resend: Resumption["resend"]) => void;
  onBack: () => void;
}

export function SeriesView({ onBack, onResume, ...props }: Props) {
  const { api, series, attempt, onNews } = props;
  const { id, status, approval, rows } = series;
  const stop = () => attempt(async () => onNews(await api.cancelSeries(id)));
  return (
    <article class="run series">
      <div class="title">
        <button type="button" class="ghost" aria-label="Back" onClick={onBack}>
          <Icon name="back" />
        </button>
        <div>
          <h2>{series.command}</h2>
          <p role="status" class="quiet">
            <b class={status}>{STATUS_WORDS[status]}</b>
            {!approval && ` · ${series.summary}`}
          </p>
        </div>
        {status === "running" && (
          <button type="button" onClick={stop}>
            <Icon name="cancelled" /> Stop
          </button>
        )}
      </div>
      {status === "running" && (
        <progress aria-label="Rows" value={rows.length} max={series.total} />
      )}
      {series.waiting_for && <p class="hint">{series.waiting_for}</p>}
      {series.error && (
        <p class="error" role="alert">
          {series.error}
        </p>
      )}
      {approval ? <SeriesPreview {...props} approval={approval} /> : <Outcomes series={series} />}
      {!isUnfinished(status) && rows.length > 0 && <Afterwards {...props} onResume={onResume} />}
    </article>
  );
}

/** While it runs the latest row leads. Of many rows, those that went wrong are the ones shown. */
function Outcomes({ series: { rows, status } }: Pick<SeriesProps, "series">) {
  const ordered = status === "running" ? rows.toReversed() : rows;
  const failed = ordered.filter((row) => row.error);
  const shown =
    rows.length > ROWS_SHOWN
      ? [...failed, ...ordered.filter((row) => !row.error)].slice(0, ROWS_SHOWN)
      : ordered;
  if (!rows.length) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <ol class="preview outcomes" aria-label="Outcomes" tabIndex={0}>
      {shown.map((row) => (
        <Outcome key={row.number} row={row} />
      ))}
      {shown.length < rows.length && (
        <li class="quiet more">{count(rows.length - shown.length, "more row")} in the results</li>
      )}
    </ol>
  );
}

function Outcome({ row }: { row: RowOutcome }) {
  const state = row.sent === "unknown" ? "unknown" : row.status;
  return (
    <li class={state}>
      <Icon name={state} label={state} />
      <span class="quiet number">{row.number}</span>
      <span class="said">{row.label}</span>
      <span class="quiet">{row.is_earlier && (row.error ? "tried before" : "done before")}</span>
      {row.error && <span class="why">{row.error}</span>}
    </li>
  );
}

function Afterwards({ api, series, attempt, onResume }: Omit<Props, "onBack">) {
  const left = series.rows.filter((row) => row.status !== "succeeded");
  const canResume = left.some((row) => row.sent === "no");
  const hasDoubts = left.some((row) => row.sent === "unknown");
  const download = (format: string) => () =>
    attempt(() => api.download(`series/${series.id}/export?format=${format}`));
  return (
    <div class="buttons">
      {canResume && (
        <button type="button" class="primary" onClick={() => onResume("none")}>
          Resume
        </button>
      )}
      {hasDoubts && (
        <button type="button" onClick={() => onResume("unknown")}>
          Resend unknown
        </button>
      )}
      {!left.length && (
        <button type="button" onClick={() => onResume("all")}>
          Run all again
        </button>
      )}
      <span class="quiet" />
      <button type="button" aria-label="Download results as CSV" onClick={download("csv")}>
        <Icon name="download" /> CSV
      </button>
      <button type="button" aria-label="Download results for Excel" onClick={download("xlsx")}>
        <Icon name="download" /> Excel
      </button>
    </div>
  );
}
