"""Each step in plain words."""

from taskpilot import actions
from taskpilot_api.exports import FORMATS
from taskpilot_api.wording import listed, quoted

_FIXED = {
    "extract_emails": "Find email addresses",
    "extract_phones": "Find phone numbers",
    "extract_images": "List the images",
    "screenshot": "Take a screenshot",
    "combine": "Put the lists together",
    "copy_to_clipboard": "Copy to the clipboard",
}


def label(step: actions.Action) -> str:
    match step:
        case actions.Navigate():
            return f"Go to {step.url}"
        case actions.Scroll(direction="top" | "bottom"):
            return f"Scroll to the {step.direction}"
        case actions.Scroll():
            return f"Scroll {step.direction}"
        case actions.ReadPage():
            return "Read all the text" if step.whole else "Read the main text"
        case actions.ExtractRows():
            return f"Read {_which_table(step)}"
        case actions.ExtractLinks():
            return "List the links" if step.scope == "all" else f"List the {step.scope} links"
        case actions.ExtractMetadata():
            return f"Read the page's {listed(step.fields) if step.fields else 'metadata'}"
        case actions.Export():
            return f"Save as {FORMATS[step.format].name}"
    return _FIXED[step.action]


def _which_table(step: actions.ExtractRows) -> str:
    if step.named:
        return f"the {quoted(step.named)} table"
    if step.position == -1:
        return "the last table"
    return f"table {step.position}" if step.position else "the table"
