// The server's HTTP API, as the extension uses it.
import { createParser } from "eventsource-parser";
import { recordApproval, recordLicence } from "./approvals";
import type {
  Approval,
  Candidate,
  Export,
  Frame,
  PageSurvey,
  Problem,
  Resumption,
  Run,
  RunFile,
  RunRequest,
  RunSummary,
  Series,
  SeriesApproval,
  SeriesRequest,
} from "./contracts";
import type { Paired } from "./pairing";

const PREVIEW_ROWS = 100;
const RECENT_RUNS = 20;
// Most runs end before their progress could be drawn, and so come back whole in one answer.
const IF_QUICK = `preview=${PREVIEW_ROWS}&wait=true&patience=0.25`;

export class ServerDownError extends Error {}

export class RefusedError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export async function request(url: string, init: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch(() => undefined);
  if (response?.ok) return response;
  // Whatever else is listening on that port, it is not TaskPilot.
  const problem = await response?.json().catch(() => undefined);
  throw problem?.code
    ? new RefusedError(problem)
    : new ServerDownError("The server is not running.");
}

/** The columns to keep, each with the name to give it. With none, all stay as they are. */
export type Columns = [column: string, name: string][];

function exportPath(id: string, format: Export["format"], columns: Columns): string {
  const pairs = columns.flatMap(([column, name]) => [
    ["column", column],
    ["rename", name],
  ]);
  return `runs/${id}/export?${new URLSearchParams([["format", format], ...pairs])}`;
}

export class Api {
  constructor(readonly paired: Paired) {}

  start(run: RunRequest): Promise<Run> {
    return this.json("POST", `runs?${IF_QUICK}`, run);
  }

  run(id: string): Promise<Run> {
    return this.json("GET", `runs/${id}?preview=${PREVIEW_ROWS}`);
  }

  /** A series stands for all its rows, with its id as `series_id`. */
  recent(): Promise<RunSummary[]> {
    return this.json("GET", `activity?limit=${RECENT_RUNS}`);
  }

  startSeries(series: SeriesRequest): Promise<Series> {
    return this.json("POST", "series", series);
  }

  /** Without its first `after` rows, once there is news beyond them or `patience` has run out. */
  async series(id: string, after = 0, patience = 0, signal?: AbortSignal): Promise<Series> {
    const path = `series/${id}?after=${after}&patience=${patience}`;
    return (await this.call("GET", path, undefined, signal)).json();
  }

  async approveSeries(id: string, approval: SeriesApproval): Promise<Series> {
    await recordLicence(id, approval);
    return this.json("POST", `series/${id}/approve`, { approval_id: approval.id });
  }

  cancelSeries(id: string): Promise<Series> {
    return this.json("POST", `series/${id}/cancel`);
  }

  resumeSeries(id: string, how: Resumption): Promise<Series> {
    return this.json("POST", `series/${id}/resume`, how);
  }

  suggestions(survey: PageSurvey): Promise<string[]> {
    return this.json("POST", "suggestions", survey);
  }

  async approve(id: string, approval: Approval, answer = ""): Promise<Run> {
    if ((approval.kind ?? "permission") === "permission") await recordApproval(id, approval.gates);
    return this.json("POST", `runs/${id}/approve?${IF_QUICK}`, {
      approval_id: approval.id,
      answer,
    });
  }

  choose(id: string, position: number): Promise<Run> {
    return this.json("POST", `runs/${id}/choice`, { position });
  }

  candidates(id: string, frames: Frame[]): Promise<Candidate[]> {
    return this.json("POST", `runs/${id}/candidates`, { frames });
  }

  cancel(id: string): Promise<unknown> {
    return this.call("POST", `runs/${id}/cancel`);
  }

  unpair(): Promise<unknown> {
    return this.call("DELETE", `devices/${this.paired.device_id}`);
  }

  /** Calls back whenever the run has news, until it has finished. */
  async follow(id: string, onNews: () => Promise<void>, signal: AbortSignal): Promise<void> {
    const { body } = await this.call("GET", `runs/${id}/events`, undefined, signal);
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let hasFinished = false;
    const parser = createParser({
      onEvent: ({ data }) => {
        hasFinished = JSON.parse(data).event === "finished";
      },
    });
    while (!hasFinished) {
      const chunk = await reader?.read().catch(() => undefined);
      if (!chunk || chunk.done) throw new ServerDownError("The server has stopped.");
      parser.feed(chunk.value);
      await onNews();
    }
  }

  async resultAs(id: string, format: Export["format"], columns: Columns): Promise<string> {
    return (await this.call("GET", exportPath(id, format, columns))).text();
  }

  async content(file: RunFile): Promise<Blob> {
    return (await this.call("GET", `files/${file.id}`)).blob();
  }

  async downloadResult(
    id: string,
    format: Export["format"],
    forExcel: boolean,
    columns: Columns,
  ): Promise<void> {
    const path = `${exportPath(id, format, columns)}&for_excel=${forExcel}`;
    // The browser would hide a refusal's reason, such as a cell too long for Excel.
    if (format === "xlsx") await this.call("GET", path);
    await this.download(path);
  }

  /** The browser fetches it by itself, so closing the popup does not stop it. */
  download(path: string): Promise<unknown> {
    const headers = [{ name: "Authorization", value: `Bearer ${this.paired.token}` }];
    return chrome.downloads.download({ url: `${this.paired.server}/v1/${path}`, headers });
  }

  async json<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    return (await this.call(method, path, body)).json();
  }

  call(method: string, path: string, body?: object, signal?: AbortSignal) {
    return request(`${this.paired.server}/v1/${path}`, {
      method,
      headers: { Authorization: `Bearer ${this.paired.token}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal,
    });
  }
}
