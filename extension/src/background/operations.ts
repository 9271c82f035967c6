// The closed vocabulary: what carries out each operation.
import { hasCode, type Operation, type Yield } from "../common/protocol";
import { writeClipboard } from "./clipboard";
import { requireAddress } from "./consent";
import { saveFile } from "./downloads";
import { readFields, readProfile, setField, setFields } from "./filling";
import { click, fetchFiles, giveFiles, hover, press, submit } from "./gestures";
import { travel } from "./history";
import type { Job } from "./job";
import { once } from "./journal";
import { loadUrl, openTab } from "./navigation";
import { awaitChange, callPage, observe } from "./page";
import { moveList, surveyList, turnPage } from "./paging";
import { pinElements } from "./pinning";
import { captureTab } from "./screenshot";
import { dropTab, showTab } from "./tabs";
import { seekBarrier } from "./takeover";
import { visitPages } from "./visiting";
import { awaitTarget } from "./watching";

type Performers = {
  [Name in Operation["op"]]: (
    operation: Extract<Operation, { op: Name }>,
    job: Job,
  ) => Promise<Yield | undefined>;
};

const PERFORMERS: Performers = {
  async load_in_new_tab({ url }, job) {
    await requireAddress(job, url);
    return job.tabId === chrome.tabs.TAB_ID_NONE
      ? openTab(url, job)
      : once(job, () => openTab(url, job));
  },
  async load_url({ url }, job) {
    await requireAddress(job, url);
    return loadUrl(url, job);
  },
  travel,
  show_tab: showTab,
  drop_tab: (_, job) => dropTab(job),
  scroll: (operation, job) =>
    callPage(job.tabId, "scroll", operation).catch((error) => {
      // It was only on the way to something, which brings itself into view.
      const isOnTheWay = job.following.some((next) => "target" in next);
      if (!isOnTheWay || !hasCode(error, "no_effect")) throw error;
      return { kind: "scrolled", pixels: 0 };
    }),
  observe,
  await_change: awaitChange,
  await_target: awaitTarget,
  capture_tab: captureTab,
  save_file: saveFile,
  write_clipboard: writeClipboard,
  click,
  submit,
  press,
  hover,
  give_files: giveFiles,
  fetch_files: fetchFiles,
  set_field: setField,
  read_fields: readFields,
  set_fields: setFields,
  read_profile: readProfile,
  survey_list: surveyList,
  move_list: moveList,
  turn_page: turnPage,
  visit_pages: visitPages,
  seek_barrier: (_, job) => seekBarrier(job),
  pin_elements: pinElements,
};

export function perform(operation: Operation, job: Job): Promise<Yield | undefined> {
  return Reflect.apply(PERFORMERS[operation.op], undefined, [operation, job]);
}
