// Runs first in every page of a browser that has no window, where nobody could close a dialog.
Object.assign(window, { alert: () => undefined, confirm: () => false, prompt: () => null });
