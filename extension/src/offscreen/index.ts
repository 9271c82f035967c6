// A service worker has no clipboard, and navigator.clipboard needs a focus that this page never
// has.
chrome.runtime.onMessage.addListener((message: { copy?: string }, _sender, respond) => {
  if (message.copy === undefined) return;
  const box = document.body.appendChild(document.createElement("textarea"));
  box.value = message.copy;
  box.select();
  respond(document.execCommand("copy"));
});
