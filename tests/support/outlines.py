"""Asks a user's browser for the facts behind an outline, without a server."""

import msgspec

from taskpilot.facts import Frame
from tests.support.user_browser import UserBrowser

_OBSERVE = """async () => {
    const [{ id: tabId }] = await chrome.tabs.query({ active: true });
    const frames = (await chrome.webNavigation.getAllFrames({ tabId })).map((one) => one.frameId);
    const answers = frames.sort((one, other) => one - other).map(async (frameId) => {
        const target = { tabId, frameIds: [frameId] };
        await chrome.scripting.executeScript({ target, files: ["page.js"] });
        const port = chrome.tabs.connect(tabId, { frameId });
        port.postMessage({ page: "observe", args: [["outline"]] });
        const [, json] = await new Promise((resolve) => port.onMessage.addListener(resolve));
        port.disconnect();
        const { value, failure } = JSON.parse(json);
        if (failure) throw new Error(failure.message);
        return value && { ...value, frame_id: frameId };
    });
    return JSON.stringify((await Promise.all(answers)).filter(Boolean));
}"""


def frames_in(browser: UserBrowser) -> list[Frame]:
    return msgspec.json.decode(browser.worker.evaluate(_OBSERVE), type=list[Frame])
