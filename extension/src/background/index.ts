// Listeners are added at the top level, so that the browser wakes the worker for them.
import { LOOPBACK_HOSTS } from "../common/pairing";
import { connect, reconnect } from "./channel";
import { offerPairing, offerPairingInOpenTabs } from "./invitations";
import { letUserPoint } from "./pointing";
import { serveRecorder } from "./recording-tabs";
import { showBadge } from "./runs";

chrome.runtime.onStartup.addListener(connect);
chrome.runtime.onInstalled.addListener(offerPairingInOpenTabs);
chrome.alarms.onAlarm.addListener(connect);
chrome.storage.local.onChanged.addListener((changes) => changes.paired && reconnect());
chrome.runtime.onMessage.addListener((message) => {
  if (message === "connect") connect();
  if (message === "seen") showBadge();
  if (message.pointFor) letUserPoint(message.pointFor);
});

const invitations = {
  url: LOOPBACK_HOSTS.map((host) => ({ hostEquals: host, pathEquals: "/pair" })),
};
chrome.webNavigation.onCompleted.addListener(offerPairing, invitations);
chrome.webNavigation.onReferenceFragmentUpdated.addListener(offerPairing, invitations);

serveRecorder();

chrome.alarms.create("reconnect", { periodInMinutes: 0.5 });
connect();
