// Generated from sdk/taskpilot by scripts/generate_types.py. Do not edit.

export const PROTOCOL_VERSION = 1;
export const MAX_MESSAGE_BYTES = 100663296;
export const CLOSE_UNPAIRED = 4401;
export const CLOSE_WRONG_VERSION = 4426;
export const MAX_COMMAND_LENGTH = 2000;
export const MAX_NOTE_LENGTH = 1000;
export const MASK = "••••••";
export const OWN_BROWSER = "own";
export const MAX_ATTACHED_BYTES = 26214400;
export const MAX_ROW_FILE_BYTES = 20971520;
export const MAX_GESTURES = 1000;
export const MAX_RECORDED_BYTES = 2097152;
export const MAX_RECORDED_MINUTES = 60;
export const COMMITTING_WORDS = /^(?:yes,? )?(?:submit|send|re-?send|pay|buy|purchase|order(?! (?:history|details|status|by))|place|checkout|check out|confirm|complete|finish|delete|remove|erase|discard|destroy|trash|empty|revoke|publish|post|tweet|save|create|update|register|sign up|subscribe|unsubscribe|book|reserve|transfer|withdraw|donate|approve|merge|deploy|invite|upgrade|deactivate|terminate|wipe|refund|sell|ban|leave (?:the )?(?:team|group|organi[sz]ation)|drop (?:table|data\w*)|reply all|move to (?:the )?(?:trash|bin)|(?:reset|restore) (?:to )?factory|factory reset|(?:cancel|close|end) (?:my |the |this )?(?:order|account|subscription|booking|plan)|absenden|senden|bezahlen|kaufen|bestellen|löschen|speichern|envoyer|payer|acheter|commander|supprimer|enregistrer|valider|enviar|pagar|comprar|eliminar|borrar|excluir|guardar|invia|paga|acquista|elimina|verzenden|betalen|verwijderen|wyślij|usuń|отправить|оплатить|удалить)(?![a-z])|(?:permanently|now|jetzt|zahlungspflichtig) (?:delete|pay|kaufen|bestellen)|\b(?:and|&) (?:pay|send|submit|delete|publish)\b|(?:löschen|abschicken|absenden|kaufen|bestellen|bezahlen|verwijderen|verzenden| sil|click buy)$|حذف|ادفع|إرسال|מחק|שלח|送信|購入|削除|注文|提交|发送|支付|删除|购买|결제|삭제|전송|제출/;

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
 * A form's fields, and tables that are too long to be layout, come with nothing inside.
 *
 * @minItems 10
 * @maxItems 11
 */
export type TreeNode =
  | [number, string, number, number, string, boolean, boolean, number, number, (TreeNode | string)[]]
  | [number, string, number, number, string, boolean, boolean, number, number, (TreeNode | string)[], Notes];
/**
 * Controls that stand together.
 *
 * @minItems 4
 * @maxItems 4
 */
export type ControlGroup = [Control[], string, string, string];
/**
 * Something briefly labelled that can be clicked.
 *
 * @minItems 9
 * @maxItems 9
 */
export type Control = [number, string, string, string, string, boolean, number, boolean, boolean];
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
/**
 * A block of text, a table's row or a card. A tab in its text stands between two cells.
 *
 * @minItems 4
 * @maxItems 4
 */
export type SeenLine = [number, number, boolean, (string | Usable)[]];
/**
 * Something to click or to fill in.
 *
 * @minItems 3
 * @maxItems 9
 */
export type Usable =
  | [number, string, string]
  | [number, string, string, string]
  | [number, string, string, string, string]
  | [number, string, string, string, string, string]
  | [number, string, string, string, string, string, string]
  | [number, string, string, string, string, string, string, string[]]
  | [number, string, string, string, string, string, string, string[], boolean];
export type HttpBody =
  | Run
  | RunRequest
  | RunSummary
  | ApprovalAnswer
  | Choice
  | Series
  | SeriesRequest
  | Resumption
  | PairingRequest
  | Pairing
  | PageSurvey
  | PageView
  | Candidate
  | Memories
  | Keeping
  | Line
  | Problem;
export type Capability =
  | "act"
  | "clipboard"
  | "navigate"
  | "profile"
  | "read"
  | "remember"
  | "save_files"
  | "screenshot"
  | "scroll"
  | "upload";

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
  step: number;
  mandate: Mandate;
  operations: (
    | LoadInNewTab
    | LoadUrl
    | ScrollPage
    | Observe
    | AwaitChange
    | CaptureTab
    | SaveFile
    | WriteClipboard
    | Travel
    | ShowTab
    | DropTab
    | AwaitTarget
    | ClickOn
    | SetField
    | SubmitForm
    | PressKey
    | HoverOver
    | GiveFiles
    | FetchFiles
    | ReadFields
    | SetFields
    | ReadProfile
    | SeekBarrier
    | SurveyList
    | MoveList
    | TurnPage
    | VisitPages
    | PinElements
  )[];
}
/**
 * What the run may do. A paired browser believes only the gates that were approved in it.
 */
export interface Mandate {
  approved: Gate[];
  approves_all: boolean;
  is_own_sentence: boolean;
  secrets: BoundSecret[];
  series_id: string | null;
}
/**
 * One thing to approve, with the real values that it would use.
 */
export interface Gate {
  label: string;
  values: {
    [k: string]: string;
  };
  step?: number | null;
  origin?: string | null;
  target?: Target | null;
  element?: string | null;
}
/**
 * An element, by what a person would say of it or by a CSS selector.
 */
export interface Target {
  name?: string | null;
  role?:
    | (
        | "button"
        | "checkbox"
        | "dropdown"
        | "expander"
        | "field"
        | "heading"
        | "image"
        | "item"
        | "link"
        | "menuitem"
        | "option"
        | "radio"
        | "searchbox"
        | "slider"
        | "spinner"
        | "tab"
        | "textbox"
      )
    | null;
  position?: number | null;
  within?: Scope | null;
  literal?: string | null;
  selector?: string | null;
  marks?: Marks | null;
}
/**
 * A part of the page. A `row` is any repeated thing, or whatever lies beside the name.
 */
export interface Scope {
  kind: "dialog" | "footer" | "form" | "header" | "navigation" | "row" | "section" | "sidebar" | "table";
  name?: string | null;
  position?: number | null;
}
/**
 * What an element was seen to be, by which it is known again after a redesign.
 */
export interface Marks {
  origin: string;
  tag?: string | null;
  language?: string | null;
  sends_to?: string | null;
  type?: string | null;
  field_name?: string | null;
  id?: string | null;
  test_id?: string | null;
  autocomplete?: string | null;
  placeholder?: string | null;
  link?: string | null;
  icon?: string | null;
  frame?: string | null;
  region?: ("dialog" | "footer" | "form" | "header" | "navigation" | "row" | "section" | "sidebar" | "table") | null;
  form?: string | null;
  heading?: string | null;
  row?: string | null;
  column?: string | null;
  cell?: number | null;
  cells?: string | null;
  layout?: string | null;
  is_echoed?: boolean;
  beside?: string | null;
  twins?: number | null;
  nearby?: string | null;
  trace?: string | null;
}
export interface BoundSecret {
  name: string;
  value: string;
  origin: string;
}
/**
 * Load an address in a new tab. If that is the run's first, its tabs close when it ends.
 */
export interface LoadInNewTab {
  op: "load_in_new_tab";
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
  senses: (
    | "controls"
    | "images"
    | "json_ld"
    | "links"
    | "markup"
    | "metadata"
    | "outline"
    | "row_links"
    | "tables"
    | "text"
    | "tree"
  )[];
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
  full_page: boolean;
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
export interface Travel {
  op: "travel";
  to: "back" | "forward" | "reload";
}
export interface ShowTab {
  op: "show_tab";
  named: string | null;
  position: number | null;
}
export interface DropTab {
  op: "drop_tab";
}
export interface AwaitTarget {
  op: "await_target";
  target: Target | null;
  gone: boolean;
  seconds: number;
}
export interface ClickOn {
  op: "click";
  target: Target;
  manner: "double" | "right" | "single";
  dialog: ("accept" | "dismiss") | null;
  reply: string | null;
  expands: boolean | null;
  may_be_absent?: boolean;
}
export interface SetField {
  op: "set_field";
  target: Target | null;
  entry: Entry;
  picks: boolean;
}
/**
 * A value in each form that some kind of field could want. The field picks among them.
 */
export interface Entry {
  text: string;
  spellings?: string[];
  codes?: string[];
  parts?: string[];
  dates?: string[];
  time?: string | null;
  checked?: boolean | null;
  is_state?: boolean;
  secret?: string | null;
  is_private?: boolean;
  goes_first?: boolean;
}
export interface SubmitForm {
  op: "submit";
  within: Scope | null;
}
export interface PressKey {
  op: "press";
  key: string;
  modifiers: string[];
  target: Target | null;
}
export interface HoverOver {
  op: "hover";
  target: Target;
}
export interface GiveFiles {
  op: "give_files";
  target: Target | null;
  files: Attachment[];
}
export interface Attachment {
  name: string;
  media_type: string;
  content: string;
}
export interface FetchFiles {
  op: "fetch_files";
  target: Target;
  suffixes: string[];
  every: boolean;
}
export interface ReadFields {
  op: "read_fields";
  within: Scope | null;
}
/**
 * Fill fields by their `ref`. One that refuses its entry is put back as it was.
 */
export interface SetFields {
  op: "set_fields";
  frame_id: number;
  entries: [number, Entry][];
}
export interface ReadProfile {
  op: "read_profile";
  name: string | null;
}
/**
 * Look for a sign-in form or a CAPTCHA that stands in the page's way.
 */
export interface SeekBarrier {
  op: "seek_barrier";
}
export interface SurveyList {
  op: "survey_list";
  place: ListPlace;
}
/**
 * The element that holds a list's rows. The page knows a table's rows by itself.
 */
export interface ListPlace {
  frame_id: number;
  ref: number;
  first_row?: number | null;
  last_row?: number | null;
}
/**
 * Bring other rows into a list, wait for them, and observe them.
 *
 * `top` and `sweep` scroll a list that draws only what is in view: to its start, and on past the
 * last row drawn. `end` scrolls to where more may load. `follow` is a click on a link. `wait`
 * gives an earlier move more time, and `finish` only as much as the page shows that it needs.
 */
export interface MoveList {
  op: "move_list";
  place: ListPlace;
  move: "click" | "end" | "finish" | "follow" | "sweep" | "top" | "wait";
  senses: (
    | "controls"
    | "images"
    | "json_ld"
    | "links"
    | "markup"
    | "metadata"
    | "outline"
    | "row_links"
    | "tables"
    | "text"
    | "tree"
  )[];
  control?: number | null;
  is_windowed?: boolean;
}
export interface TurnPage {
  op: "turn_page";
  frame_id: number;
  control: number;
}
/**
 * Observe pages in background tabs. Those of another site need approval.
 */
export interface VisitPages {
  op: "visit_pages";
  urls: string[];
  senses: (
    | "controls"
    | "images"
    | "json_ld"
    | "links"
    | "markup"
    | "metadata"
    | "outline"
    | "row_links"
    | "tables"
    | "text"
    | "tree"
  )[];
}
/**
 * Describe elements, each given by its frame and its `ref`, so that they can be found again.
 */
export interface PinElements {
  op: "pin_elements";
  elements: [number, number][];
  sentence: string;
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
  facts:
    | (
        | Done
        | Scrolled
        | Observed
        | Waited
        | Captured
        | Acted
        | FieldsRead
        | FieldsSet
        | ProfileRead
        | BarrierSought
        | ListSurveyed
        | ListMoved
        | Visited
        | Pinned
      )
    | null;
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
  frame_id?: number;
  title?: string;
  tables?: HtmlTable[];
  tree?: TreeNode | null;
  json_ld?: string[];
  controls?: Surroundings | null;
  text?: string;
  markup?: string;
  links?: Link[];
  images?: Image[];
  metadata?: [string, string][];
  outline?: Seen | null;
}
/**
 * A `<table>`, or an element with the role of one.
 */
export interface HtmlTable {
  names: string[];
  rows: (string | RichCell)[][];
  head_rows: number;
  abuts_previous: boolean;
  is_presentation: boolean;
  nested_share: number;
  in_margins: boolean;
  ref?: number;
  foot_rows?: number;
  tops?: number[];
  links?: string[];
}
/**
 * What only some elements have.
 */
export interface Notes {
  id?: string;
  role?: string;
  field?: string;
  label?: string;
  link?: string;
  image?: string;
  is_struck?: boolean;
  is_other_tab?: boolean;
}
export interface Surroundings {
  url: string;
  groups: ControlGroup[];
  captions?: string[];
  is_windowed?: boolean;
  may_grow?: boolean;
  has_rows_below?: boolean;
}
export interface Seen {
  lines: SeenLine[];
  areas: Area[];
  url?: string;
  seat?: string;
  origin?: string;
  limit?: string;
}
export interface Area {
  kind:
    | "alert"
    | "dialog"
    | "footer"
    | "form"
    | "frame"
    | "header"
    | "main"
    | "modal"
    | "navigation"
    | "page"
    | "popup"
    | "raised"
    | "sidebar"
    | "table";
  outer: number;
  name: string;
}
export interface Waited {
  kind: "waited";
  changed: boolean;
}
export interface Captured {
  kind: "captured";
  png: string;
}
export interface Acted {
  kind: "acted";
  summary: string;
  is_private?: boolean;
  downloads?: string[];
}
export interface FieldsRead {
  kind: "fields_read";
  frames: FrameFields[];
}
export interface FrameFields {
  frame_id: number;
  url: string;
  language: string;
  is_withheld: boolean;
  fields: Field[];
}
/**
 * A field that a person could see and change. What it holds stays in the browser.
 */
export interface Field {
  ref: number;
  form: number;
  form_names?: string;
  kind:
    | "checkbox"
    | "combobox"
    | "date"
    | "email"
    | "file"
    | "number"
    | "other"
    | "password"
    | "radio"
    | "search"
    | "select"
    | "tel"
    | "text"
    | "textarea"
    | "url";
  label?: string;
  nearby?: string;
  following?: string;
  placeholder?: string;
  title?: string;
  section?: string;
  name?: string;
  id?: string;
  classes?: string;
  autocomplete?: string;
  pattern?: string;
  max_length?: number | null;
  options?: string[];
  has_suggestions?: boolean;
  is_required?: boolean;
  is_filled?: boolean;
  is_focused?: boolean;
}
export interface FieldsSet {
  kind: "fields_set";
  faults: (string | null)[];
}
export interface ProfileRead {
  kind: "profile_read";
  details: {
    [k: string]: string;
  };
}
export interface BarrierSought {
  kind: "barrier_sought";
  barrier: ("captcha" | "login") | null;
}
export interface ListSurveyed {
  kind: "list_surveyed";
  surroundings: Surroundings;
}
export interface ListMoved {
  kind: "list_moved";
  frames: Frame[];
  has_changed: boolean;
  is_continued?: boolean;
  scrolled?: number;
}
export interface Visited {
  kind: "visited";
  pages: [Frame | null, Failure | null][];
}
export interface Failure {
  code:
    | "ambiguous"
    | "blocked"
    | "covered"
    | "device_lost"
    | "disabled"
    | "forbidden_url"
    | "http_error"
    | "invalid_form"
    | "model_failed"
    | "needs_approval"
    | "no_effect"
    | "no_option"
    | "not_found"
    | "not_visible"
    | "page_changed"
    | "rejected"
    | "restricted_page"
    | "tab_closed"
    | "timeout"
    | "too_large"
    | "unavailable"
    | "unknown_outcome"
    | "unreachable"
    | "wrong_origin";
  message: string;
  element?: string | null;
  is_private?: boolean;
}
export interface Pinned {
  kind: "pinned";
  targets: (Target | null)[];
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
  cost: number | null;
  duration_ms: number;
  error: string | null;
  created_at: string;
  series_id: string | null;
  final_url: string | null;
  plan: ActionPlan | null;
  steps: StepState[];
  current_step: number;
  approval: Approval | null;
  result: (Table | Text) | null;
  result_size: number;
  files: RunFile[];
  calls: ModelCall[];
  memory_note: string | null;
}
export interface ActionPlan {
  /**
   * @minItems 1
   * @maxItems 100
   */
  steps: [
    (
      | Navigate
      | GoBack
      | Reload
      | NextPage
      | OpenTab
      | SwitchTab
      | CloseTab
      | WaitFor
      | Click
      | Fill
      | FillForm
      | Submit
      | Press
      | Hover
      | UploadFile
      | DownloadFile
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
      | Transform
      | Summarize
      | GenerateReply
      | Translate
      | Ask
      | ExtractData
      | Remember
      | Finish
      | Export
      | CopyToClipboard
    ),
    ...(
      | Navigate
      | GoBack
      | Reload
      | NextPage
      | OpenTab
      | SwitchTab
      | CloseTab
      | WaitFor
      | Click
      | Fill
      | FillForm
      | Submit
      | Press
      | Hover
      | UploadFile
      | DownloadFile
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
      | Transform
      | Summarize
      | GenerateReply
      | Translate
      | Ask
      | ExtractData
      | Remember
      | Finish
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
export interface GoBack {
  action: "go_back";
  forward?: boolean;
  save_as?: string | null;
  optional?: boolean;
}
export interface Reload {
  action: "reload";
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Use the page's own Next link, Next button or page numbers.
 */
export interface NextPage {
  action: "next_page";
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Load an address in a new tab, where the run goes on.
 */
export interface OpenTab {
  action: "open_tab";
  url: string;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Go on in the tab with this title, address or place; with neither, the one used before.
 */
export interface SwitchTab {
  action: "switch_tab";
  named?: string | null;
  position?: number | null;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Close a tab that the run opened, and go on in the one used before.
 */
export interface CloseTab {
  action: "close_tab";
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Wait up to `seconds` for `target` to show or be `gone`. With no target, wait them out.
 */
export interface WaitFor {
  action: "wait_for";
  target?: Target | null;
  gone?: boolean;
  seconds?: number;
  save_as?: string | null;
  optional?: boolean;
}
export interface Click {
  action: "click";
  target: Target;
  manner?: "double" | "right" | "single";
  dialog?: ("accept" | "dismiss") | null;
  reply?: string | null;
  expands?: boolean | null;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Set any kind of field. With no target, pick the option of this name or type at the cursor.
 */
export interface Fill {
  action: "fill";
  value: string | boolean | (Secret | Detail | Concealed);
  target?: Target | null;
  picks?: boolean;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * A value that the extension holds for one origin.
 */
export interface Secret {
  from: "secret";
  name: string;
}
/**
 * A value from the user's profile, by its HTML autocomplete token.
 */
export interface Detail {
  from: "profile";
  name: string;
}
/**
 * Stands in history for what was typed into a password field.
 */
export interface Concealed {
  from: "concealed";
}
/**
 * Fill the main form, or `every` one, from the usual profile or the one of this name.
 */
export interface FillForm {
  action: "fill_form";
  profile?: string | null;
  within?: Scope | null;
  every?: boolean;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Submit the form that was last filled, or else the page's only one.
 */
export interface Submit {
  action: "submit";
  within?: Scope | null;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Press a key, named as in `KeyboardEvent.key`, on the target or at the cursor.
 */
export interface Press {
  action: "press";
  key: string;
  modifiers?: ("Alt" | "Control" | "Meta" | "Shift")[];
  target?: Target | null;
  save_as?: string | null;
  optional?: boolean;
}
export interface Hover {
  action: "hover";
  target: Target;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Give the run's attachments, or the one of this name, to a file field or a drop zone.
 */
export interface UploadFile {
  action: "upload_file";
  target?: Target | null;
  file?: string | null;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Download what the target leads to, or `every` match. `suffixes` keeps only such files.
 */
export interface DownloadFile {
  action: "download_file";
  target?: Target1;
  /**
   * @maxItems 20
   */
  suffixes?: string[];
  every?: boolean;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * An element, by what a person would say of it or by a CSS selector.
 */
export interface Target1 {
  name?: string | null;
  role?:
    | (
        | "button"
        | "checkbox"
        | "dropdown"
        | "expander"
        | "field"
        | "heading"
        | "image"
        | "item"
        | "link"
        | "menuitem"
        | "option"
        | "radio"
        | "searchbox"
        | "slider"
        | "spinner"
        | "tab"
        | "textbox"
      )
    | null;
  position?: number | null;
  within?: Scope | null;
  literal?: string | null;
  selector?: string | null;
  marks?: Marks | null;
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
 * The main table or list, or the one with this name or position (1 is first, -1 last).
 */
export interface ExtractRows {
  action: "extract_rows";
  named?: string | null;
  position?: number | null;
  shape?: ("list" | "table") | null;
  items?: string | null;
  follow?: ("growth" | "pages") | null;
  first_page?: number | null;
  max_pages?: number | null;
  max_rows?: number | null;
  details?: string[] | null;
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
 * Save the visible part of the tab, or the full page, as a PNG file.
 */
export interface Screenshot {
  action: "screenshot";
  filename?: string | null;
  full_page?: boolean;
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
 * Reshape the table named `source`, or else the latest. The parts apply in this order.
 */
export interface Transform {
  action: "transform";
  source?: string | null;
  /**
   * @maxItems 20
   */
  where?: Condition[];
  match?: "all" | "any";
  distinct?: string[] | null;
  /**
   * @maxItems 10
   */
  order?:
    | []
    | [Order]
    | [Order, Order]
    | [Order, Order, Order]
    | [Order, Order, Order, Order]
    | [Order, Order, Order, Order, Order]
    | [Order, Order, Order, Order, Order, Order]
    | [Order, Order, Order, Order, Order, Order, Order]
    | [Order, Order, Order, Order, Order, Order, Order, Order]
    | [Order, Order, Order, Order, Order, Order, Order, Order, Order]
    | [Order, Order, Order, Order, Order, Order, Order, Order, Order, Order];
  keep?: number | null;
  /**
   * @maxItems 1000
   */
  columns?: Column[];
  /**
   * @maxItems 50
   */
  without?: string[];
  /**
   * @maxItems 50
   */
  renames?: Column[];
  total?: Total | null;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Holds if the cell passes the test against any of the values. For dates, `under` is before.
 */
export interface Condition {
  test: "at_least" | "at_most" | "contains" | "ends_with" | "is" | "is_empty" | "over" | "starts_with" | "under";
  /**
   * @maxItems 50
   */
  values?: string[];
  column?: string | null;
  negated?: boolean;
}
export interface Order {
  column: string;
  descending?: boolean;
}
export interface Column {
  name: string;
  rename?: string | null;
}
/**
 * One figure for all the rows, or one for each value of the column `by`.
 */
export interface Total {
  kind: "average" | "count" | "highest" | "lowest" | "sum";
  column?: string | null;
  by?: string | null;
}
/**
 * A model's summary of the page; with no model, its most telling sentences as they stand.
 */
export interface Summarize {
  action: "summarize";
  sentences?: number | null;
  words?: number | null;
  bullets?: boolean;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Have a model draft a reply to the page's message, into its reply box. It is never sent.
 */
export interface GenerateReply {
  action: "generate_reply";
  tone?: string | null;
  instructions?: string | null;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Have a model translate the page's main text.
 */
export interface Translate {
  action: "translate";
  language: string;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Have a model answer a question from the page's text.
 */
export interface Ask {
  action: "ask";
  question: string;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Have a model read the page into JSON that fits `schema`, a JSON Schema.
 */
export interface ExtractData {
  action: "extract_data";
  schema: {};
  instructions?: string | null;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Keep a note, in the user's own words, for a model that plans a later errand.
 */
export interface Remember {
  action: "remember";
  text: string;
  save_as?: string | null;
  optional?: boolean;
}
/**
 * Check that the page shows `evidence` of the errand's result, or that it is `gone`.
 */
export interface Finish {
  action: "finish";
  evidence: string;
  gone?: boolean;
  answer?: string | null;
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
  progress?: string | null;
}
/**
 * One attempt at one step. `unknown` means that it may or may not have happened, and
 * `partial` that it read only some of the rows.
 */
export interface StepResult {
  index: number;
  outcome: "failed" | "partial" | "retried" | "skipped" | "succeeded" | "unknown";
  summary: string;
  failure:
    | (
        | "ambiguous"
        | "blocked"
        | "covered"
        | "device_lost"
        | "disabled"
        | "forbidden_url"
        | "http_error"
        | "invalid_form"
        | "model_failed"
        | "needs_approval"
        | "no_effect"
        | "no_option"
        | "not_found"
        | "not_visible"
        | "page_changed"
        | "rejected"
        | "restricted_page"
        | "tab_closed"
        | "timeout"
        | "too_large"
        | "unavailable"
        | "unknown_outcome"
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
  kind?: "permission" | "question" | "takeover" | "unknown_outcome";
}
/**
 * Cells as the page displays them. Column names are unique, and no row is ragged.
 */
export interface Table {
  kind: "table";
  columns: string[];
  rows: string[][];
  data?: {
    [k: string]: unknown;
  };
}
export interface Text {
  kind: "text";
  text: string;
  is_markdown: boolean;
  data?: {
    [k: string]: unknown;
  };
}
export interface RunFile {
  id: string;
  name: string;
  media_type: string;
  size: number;
}
/**
 * One request to a provider. Each retry is another.
 */
export interface ModelCall {
  purpose: string;
  provider: string;
  model: string;
  input_tokens?: number;
  cached_tokens?: number;
  output_tokens?: number;
  cost?: number | null;
  duration_ms?: number;
  error?: string | null;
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
  profile?: {
    [k: string]: string;
  } | null;
  secrets?: {
    [k: string]: string;
  };
  /**
   * @maxItems 20
   */
  attachments?: Attachment[];
  model?: string | null;
  agent?: string;
  values?: {
    [k: string]: string;
  };
  fresh?: boolean;
  schema?: {} | null;
}
/**
 * Retries count as steps. Time spent waiting for approval does not count.
 */
export interface Budget {
  steps?: number;
  tokens?: number;
  dollars?: number;
  seconds?: number | null;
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
  cost: number | null;
  duration_ms: number;
  error: string | null;
  created_at: string;
  series_id: string | null;
}
export interface ApprovalAnswer {
  approval_id: string;
  answer?: string;
}
export interface Choice {
  position: number;
}
export interface Series {
  id: string;
  command: string;
  url: string;
  file_name: string;
  status: "awaiting_confirmation" | "cancelled" | "failed" | "running" | "succeeded";
  summary: string;
  waiting_for: string | null;
  error: string | null;
  created_at: string;
  preview: Preview | null;
  approval: SeriesApproval | null;
  total: number;
  rows: RowOutcome[];
}
export interface Preview {
  steps: string[];
  fields?: {
    [k: string]: string[];
  };
  notes?: string[];
}
export interface SeriesApproval {
  id: string;
  question: string;
  sample: Table;
  origins: string[];
  gates: Gate[];
}
export interface RowOutcome {
  number: number;
  label: string;
  status: "failed" | "pending" | "succeeded";
  sent: "no" | "unknown" | "yes";
  is_earlier: boolean;
  error: string | null;
  run_id: string | null;
}
export interface SeriesRequest {
  run: RunRequest;
  file: RowFile;
  resend?: "all" | "none" | "unknown";
}
/**
 * CSV, TSV or XLSX, as it was saved.
 */
export interface RowFile {
  name: string;
  content: string;
  sheet?: string | null;
}
export interface Resumption {
  tab?: TabState | null;
  resend?: "all" | "none" | "unknown";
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
  cards: number;
  paragraph_characters: number;
  emails: number;
  phones: number;
  links: number;
  images: number;
  fields: number;
}
export interface PageView {
  frames: Frame[];
}
export interface Candidate {
  position: number;
  name: string;
  rows: number;
  columns: string[];
  is_chosen: boolean;
  frame_id: number;
  refs: number[];
}
/**
 * Each list has the newest first.
 */
export interface Memories {
  notes: Note[];
  routines: Routine[];
  stand_ins: StandIn[];
}
/**
 * The user's own words, which a model is shown when it plans for them.
 */
export interface Note {
  id: string;
  agent: string;
  text: string;
  created_at: string;
}
/**
 * A plan with parameters, which is carried out again with no model.
 */
export interface Routine {
  id: string;
  agent: string;
  sentence: string;
  url: string;
  parameters: Parameter[];
  plan: ActionPlan;
  source: "model" | "recording";
  uses: number;
  created_at: string;
  labels?: string[];
}
export interface Parameter {
  name: string;
  example: string;
}
/**
 * What a model `found` on a site, where a sentence `asked` for something that it lacks.
 */
export interface StandIn {
  id: string;
  agent: string;
  origin: string;
  asked: string;
  found: string;
  created_at: string;
}
export interface Keeping {
  recording: Recording;
  name: string;
  dropped?: number[];
}
export interface Recording {
  url: string;
  tab: number;
  titles: {
    [k: string]: string;
  };
  /**
   * @maxItems 2000
   */
  gestures: (Clicked | Pressed | Changed | Uploaded | Answered | Followed | Arrived | TabOpened | TabClosed | Missed)[];
}
export interface Clicked {
  gesture: "clicked";
  target: Target;
  button?: "key" | "main" | "new_tab" | "right";
  looks?: "control" | "inviting" | "plain";
  touch?: Touch | null;
  opener?: Target | null;
  at?: number;
  tab?: number;
}
/**
 * How a click or a key bears on a field.
 */
export interface Touch {
  field: TouchedField;
  place: "beside" | "calendar" | "face" | "floating" | "option";
  text?: string;
  takes_several?: boolean;
}
export interface TouchedField {
  id: number;
  target: Target;
  kind: "lines" | "list" | "scale" | "select" | "state" | "text";
}
/**
 * A key that types nothing.
 */
export interface Pressed {
  gesture: "pressed";
  key: string;
  modifiers?: ("Alt" | "Control" | "Meta" | "Shift")[];
  target?: Target | null;
  touch?: Touch | null;
  at?: number;
  tab?: number;
}
/**
 * What a field holds after the gesture before this one, or after typing.
 */
export interface Changed {
  gesture: "changed";
  field: TouchedField;
  value?: string | boolean | string[];
  is_typed?: boolean;
  shown?: string[];
  secret?: string | null;
  at?: number;
  tab?: number;
}
export interface Uploaded {
  gesture: "uploaded";
  target: Target;
  names: string[];
  at?: number;
  tab?: number;
}
/**
 * The page opened a `confirm` or a `prompt`.
 */
export interface Answered {
  gesture: "answered";
  accepted: boolean;
  reply?: string | null;
  at?: number;
  tab?: number;
}
/**
 * What came of the latest gesture. `steering` is the page sending a form or moving on.
 */
export interface Followed {
  gesture: "followed";
  by: "chooser" | "double" | "download" | "reaction" | "slip" | "steering";
  at?: number;
  tab?: number;
}
export interface Arrived {
  gesture: "arrived";
  how: "address" | "history" | "link" | "reload";
  page: number;
  url?: string;
  at?: number;
  tab?: number;
}
export interface TabOpened {
  gesture: "tab_opened";
  url: string;
  by_page?: boolean;
  at?: number;
  tab?: number;
}
export interface TabClosed {
  gesture: "tab_closed";
  at?: number;
  tab?: number;
}
/**
 * Something that cannot be done again.
 */
export interface Missed {
  gesture: "missed";
  what: "canvas" | "chooser" | "closing" | "drag" | "keys" | "other_tab" | "secret_prompt" | "unreadable";
  name?: string;
  at?: number;
  tab?: number;
}
/**
 * A step in words, or else a warning of something that was done there and is no step.
 */
export interface Line {
  label: string;
  is_step?: boolean;
  value?: string | null;
  advice?: string | null;
  needs_secret?: boolean;
}
export interface Problem {
  code: string;
  message: string;
}
