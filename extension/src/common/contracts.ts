// Generated from sdk/taskpilot by scripts/generate_types.py. Do not edit.

export const PROTOCOL_VERSION = 1;
export const MAX_MESSAGE_BYTES = 100663296;
export const CLOSE_UNPAIRED = 4401;
export const CLOSE_WRONG_VERSION = 4426;
export const MAX_COMMAND_LENGTH = 2000;

export type Contract = ServerMessage | DeviceMessage | HttpBody;
export type ServerMessage = Welcome | Segment | RunChanged;
export type DeviceMessage = Hello | Ping | Report;
/**
 * A cell that is a heading, is bold or spans others. Any other is sent as a bare string.
 *
 * @minItems 5
 * @maxItems 5
 */
export type RichCell = [string, boolean, boolean, number, number];
/**
 * @minItems 3
 * @maxItems 3
 */
export type Link = [string, string, boolean];
/**
 * @minItems 4
 * @maxItems 4
 */
export type Image = [string, string, number, number];
export type HttpBody = Run | RunRequest | RunSummary | ApprovalAnswer | PairingRequest | Pairing | PageSurvey | Problem;
export type Capability = "clipboard" | "navigate" | "read" | "save_files" | "screenshot" | "scroll";

export interface Welcome {
  type: "welcome";
  unfinished: {
    [k: string]: "awaiting_confirmation" | "cancelled" | "failed" | "running" | "succeeded";
  };
}
/**
 * Operations to carry out in order, with one report for each.
 */
export interface Segment {
  type: "segment";
  id: string;
  run_id: string;
  tab_id: number | null;
  origin: string | null;
  operations: (OpenTab | LoadUrl | ScrollPage | Observe | AwaitChange | CaptureTab | SaveFile | WriteClipboard)[];
}
/**
 * Load an address in a new tab, which is closed when the run ends.
 */
export interface OpenTab {
  op: "open_tab";
  url: string;
}
export interface LoadUrl {
  op: "load_url";
  url: string;
}
export interface ScrollPage {
  op: "scroll";
  direction: "bottom" | "down" | "top" | "up";
  amount: number;
  unit: "pixels" | "screens";
}
export interface Observe {
  op: "observe";
  senses: ("images" | "links" | "markup" | "metadata" | "tables" | "text")[];
}
/**
 * Wait for the page to differ from when it was last observed, while it may still be loading.
 */
export interface AwaitChange {
  op: "await_change";
  grace_ms: number;
  limit_ms: number;
}
export interface CaptureTab {
  op: "capture_tab";
}
/**
 * Download one of the run's files from the server.
 */
export interface SaveFile {
  op: "save_file";
  file_id: string;
  name: string;
}
export interface WriteClipboard {
  op: "write_clipboard";
  text: string;
}
export interface RunChanged {
  type: "run_changed";
  run_id: string;
  status: "awaiting_confirmation" | "cancelled" | "failed" | "running" | "succeeded";
}
/**
 * The first message. It carries the token because a browser's socket cannot set headers.
 */
export interface Hello {
  type: "hello";
  token: string;
  protocol: number;
}
/**
 * Keeps the service worker, which is stopped after 30 idle seconds, alive.
 */
export interface Ping {
  type: "ping";
}
/**
 * The outcome of one operation. A failure ends its segment.
 */
export interface Report {
  type: "report";
  segment_id: string;
  tab: TabState | null;
  facts: (Done | Scrolled | Observed | Waited | Captured) | null;
  failure: Failure | null;
}
export interface TabState {
  id: number;
  url: string;
  title: string;
}
export interface Done {
  kind: "done";
}
export interface Scrolled {
  kind: "scrolled";
  pixels: number;
}
export interface Observed {
  kind: "observed";
  frames: Frame[];
}
/**
 * Facts about one document in the tab. Only those that were asked for are filled in.
 */
export interface Frame {
  url: string;
  language: string;
  tables?: HtmlTable[];
  text?: string;
  markup?: string;
  links?: Link[];
  images?: Image[];
  metadata?: [string, string][];
}
export interface HtmlTable {
  names: string[];
  rows: (string | RichCell)[][];
  head_rows: number;
  is_partial: boolean;
  abuts_previous: boolean;
  is_presentation: boolean;
  nested_share: number;
  in_margins: boolean;
}
export interface Waited {
  kind: "waited";
  changed: boolean;
}
export interface Captured {
  kind: "captured";
  png: string;
}
export interface Failure {
  code:
    | "ambiguous"
    | "device_lost"
    | "forbidden_url"
    | "http_error"
    | "no_effect"
    | "not_found"
    | "not_visible"
    | "page_changed"
    | "restricted_page"
    | "tab_closed"
    | "timeout"
    | "too_large"
    | "unavailable"
    | "unreachable"
    | "wrong_origin";
  message: string;
}
export interface Run {
  id: string;
  command: string;
  status: "awaiting_confirmation" | "cancelled" | "failed" | "running" | "succeeded";
  url: string;
  device_id: string;
  tab_id: number | null;
  planned_by: ("agent" | "memory" | "model" | "rules") | null;
  tokens: number;
  duration_ms: number;
  error: string | null;
  created_at: string;
  final_url: string | null;
  plan: ActionPlan | null;
  steps: StepState[];
  current_step: number;
  approval: Approval | null;
  result: (Table | Text) | null;
  result_size: number;
  files: RunFile[];
}
export interface ActionPlan {
  /**
   * @minItems 1
   * @maxItems 100
   */
  steps: [
    (
      | Navigate
      | Scroll
      | ReadPage
      | ExtractRows
      | ExtractEmails
      | ExtractPhones
      | ExtractLinks
      | ExtractImages
      | ExtractMetadata
      | Screenshot
      | Combine
      | Export
      | CopyToClipboard
    ),
    ...(
      | Navigate
      | Scroll
      | ReadPage
      | ExtractRows
      | ExtractEmails
      | ExtractPhones
      | ExtractLinks
      | ExtractImages
      | ExtractMetadata
      | Screenshot
      | Combine
      | Export
      | CopyToClipboard
    )[]
  ];
}
/**
 * Load an address in the run's tab. It may hold `{{name}}` or `{{name.Column}}`.
 */
export interface Navigate {
  action: "navigate";
  url: string;
  save_as?: string | null;
  optional?: boolean;
}
export interface Scroll {
  action: "scroll";
  direction: "bottom" | "down" | "top" | "up";
  amount?: number;
  unit?: "pixels" | "screens";
  save_as?: string | null;
  optional?: boolean;
}
/**
 * The page's main text, or with `whole` all the text that it shows.
 */
export interface ReadPage {
  action: "read_page";
  whole?: boolean;
  markdown?: boolean;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * The page's main table, or the one with this name or position (1 is first, -1 last).
 */
export interface ExtractRows {
  action: "extract_rows";
  named?: string | null;
  position?: number | null;
  save_as?: string | null;
  optional?: boolean;
}
export interface ExtractEmails {
  action: "extract_emails";
  save_as?: string | null;
  optional?: boolean;
}
export interface ExtractPhones {
  action: "extract_phones";
  save_as?: string | null;
  optional?: boolean;
}
export interface ExtractLinks {
  action: "extract_links";
  scope?: "all" | "external" | "internal";
  save_as?: string | null;
  optional?: boolean;
}
export interface ExtractImages {
  action: "extract_images";
  save_as?: string | null;
  optional?: boolean;
}
/**
 * The page's metadata: all of it, or the fields with these names or prefixes (`og`).
 */
export interface ExtractMetadata {
  action: "extract_metadata";
  /**
   * @maxItems 50
   */
  fields?: string[];
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Save the visible part of the tab as a PNG file.
 */
export interface Screenshot {
  action: "screenshot";
  filename?: string | null;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Stack named tables into one. A name whose optional step failed is passed over.
 */
export interface Combine {
  action: "combine";
  /**
   * @minItems 2
   * @maxItems 20
   */
  sources: [string, string, ...string[]];
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Save the value named `source`, or else the latest one, as a file.
 */
export interface Export {
  action: "export";
  format: "csv" | "json" | "markdown" | "text" | "tsv" | "xlsx";
  source?: string | null;
  filename?: string | null;
  for_excel?: boolean;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Copy the value named `source`, or else the latest one. Tables paste into cells.
 */
export interface CopyToClipboard {
  action: "copy_to_clipboard";
  source?: string | null;
  format?: "csv" | "json" | "markdown" | "text" | "tsv";
  save_as?: string | null;
  optional?: boolean;
}
export interface StepState {
  action: string;
  label: string;
  results: StepResult[];
}
/**
 * One attempt at one step. `unknown` means that it may or may not have happened.
 */
export interface StepResult {
  index: number;
  outcome: "failed" | "retried" | "skipped" | "succeeded" | "unknown";
  summary: string;
  failure:
    | (
        | "ambiguous"
        | "device_lost"
        | "forbidden_url"
        | "http_error"
        | "no_effect"
        | "not_found"
        | "not_visible"
        | "page_changed"
        | "restricted_page"
        | "tab_closed"
        | "timeout"
        | "too_large"
        | "unavailable"
        | "unreachable"
        | "wrong_origin"
      )
    | null;
  tokens: number;
  duration_ms: number;
}
export interface Approval {
  id: string;
  gates: Gate[];
}
/**
 * One thing to approve, with the real values that it would use.
 */
export interface Gate {
  label: string;
  values: {
    [k: string]: string;
  };
}
/**
 * Cells as the page displays them. Column names are unique, and no row is ragged.
 */
export interface Table {
  kind: "table";
  columns: string[];
  rows: string[][];
}
export interface Text {
  kind: "text";
  text: string;
  is_markdown: boolean;
}
export interface RunFile {
  id: string;
  name: string;
  media_type: string;
  size: number;
}
/**
 * Give a `command` or a `plan`, and a `url` to open or (from the extension) an open `tab`.
 */
export interface RunRequest {
  command?: string;
  plan?: ActionPlan | null;
  url?: string | null;
  tab?: TabState | null;
  device_id?: string | null;
  capabilities?: Capability[] | null;
  budget?: Budget;
  approve_all?: boolean;
  show?: boolean;
}
/**
 * Retries count as steps. Time spent waiting for approval does not count.
 */
export interface Budget {
  steps?: number;
  tokens?: number;
  seconds?: number;
}
export interface RunSummary {
  id: string;
  command: string;
  status: "awaiting_confirmation" | "cancelled" | "failed" | "running" | "succeeded";
  url: string;
  device_id: string;
  tab_id: number | null;
  planned_by: ("agent" | "memory" | "model" | "rules") | null;
  tokens: number;
  duration_ms: number;
  error: string | null;
  created_at: string;
}
export interface ApprovalAnswer {
  approval_id: string;
}
export interface PairingRequest {
  code: string;
  name: string;
}
export interface Pairing {
  device_id: string;
  token: string;
}
/**
 * Counts that say which commands suit a page. It holds none of the page's text.
 */
export interface PageSurvey {
  table_rows: number;
  paragraph_characters: number;
  emails: number;
  phones: number;
  links: number;
  images: number;
}
export interface Problem {
  code: string;
  message: string;
}
