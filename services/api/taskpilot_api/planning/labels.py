"""Each step in plain words."""

from taskpilot import actions
from taskpilot.targets import Scope, Target
from taskpilot_api.exports import FORMATS
from taskpilot_api.planning.row_labels import rows_label, transform_label
from taskpilot_api.wording import count, listed, quoted

_FIXED = {
    "reload": "Reload the page",
    "close_tab": "Close the tab",
    "next_page": "Go to the next page",
    "extract_emails": "Find email addresses",
    "extract_phones": "Find phone numbers",
    "extract_images": "List the images",
    "extract_data": "Read the page into JSON",
    "remember": "Keep a note",
    "finish": "Check the result",
    "combine": "Put the lists together",
    "copy_to_clipboard": "Copy to the clipboard",
}


_NOUNS = {
    "menuitem": "menu item",
    "expander": "section",
    "textbox": "text box",
    "searchbox": "search box",
    "radio": "radio button",
}
_CLICKS = {"single": "Click", "double": "Double-click", "right": "Right-click"}


def label(step: actions.Action) -> str:
    """It never holds a typed value, which may turn out to be a password."""
    return _moving(step) or _acting(step) or _reading(step) or _writing(step) or _FIXED[step.action]


def described(target: Target) -> str:
    if (target.literal and not target.position) or target.selector:
        return quoted(target.literal or target.selector or "") + _where(target.within)
    noun = target.role and _NOUNS.get(target.role, target.role)
    return _noun_phrase(target.position, target.name, noun) + _where(target.within)


def _noun_phrase(position: int | None, name: str | None, noun: str | None) -> str:
    named = " ".join(filter(None, [name and quoted(name), noun])) or "file"
    if position == -1:
        return f"the last {named}"
    if position:
        return f"{named} number {position}"
    return f"the {named}" if noun or not name else named


def _where(scope: Scope | None) -> str:
    return f" in {_noun_phrase(scope.position, scope.name, scope.kind)}" if scope else ""


def _moving(step: actions.Action) -> str | None:
    match step:
        case actions.Navigate():
            return f"Go to {step.url}"
        case actions.OpenTab():
            return f"Open {step.url} in a new tab"
        case actions.GoBack():
            return "Go forward" if step.forward else "Go back"
        case actions.SwitchTab(named=None, position=None):
            return "Switch to the previous tab"
        case actions.SwitchTab():
            return f"Switch to {_noun_phrase(step.position, step.named, 'tab')}"
        case actions.WaitFor(target=Target() as target):
            return f"Wait for {described(target)}{' to go' if step.gone else ''}"
        case actions.WaitFor():
            return f"Wait {step.seconds:g} s" if step.seconds else "Wait for the page to load"
        case actions.Scroll(direction="top" | "bottom"):
            return f"Scroll to the {step.direction}"
        case actions.Scroll():
            return f"Scroll {step.direction}"
    return None


def _acting(step: actions.Action) -> str | None:
    match step:
        case actions.Click():
            return f"{_CLICKS[step.manner]} {described(step.target)}"
        case actions.Fill():
            return _filling(step)
        case actions.FillForm():
            return f"Fill {'every' if step.every else 'the'} form{_where(step.within)}"
        case actions.Submit():
            return f"Submit the form{_where(step.within)}"
        case actions.Press():
            return f"Press {'+'.join([*step.modifiers, step.key.strip() or 'Space'])}"
        case actions.Hover():
            return f"Hover over {described(step.target)}"
        case actions.UploadFile():
            return f"Upload the file{f' to {described(step.target)}' if step.target else ''}"
        case actions.DownloadFile():
            kinds = f" ({listed(step.suffixes, 'or')})" if step.suffixes else ""
            return f"Download {'all like ' * step.every}{described(step.target)}{kinds}"
    return None


def _filling(step: actions.Fill) -> str:
    if not step.target:
        return f"Choose {quoted(str(step.value))}" if step.picks else "Type at the cursor"
    if isinstance(step.value, bool):
        return f"{'Tick' if step.value else 'Untick'} {described(step.target)}"
    return f"{'Set' if step.picks else 'Fill'} {described(step.target)}"


def _reading(step: actions.Action) -> str | None:
    match step:
        case actions.Screenshot():
            return f"Take a {'full-page ' * step.full_page}screenshot"
        case actions.ReadPage():
            return "Read all the text" if step.whole else "Read the main text"
        case actions.ExtractRows():
            return rows_label(step)
        case actions.Transform():
            return transform_label(step)
        case actions.ExtractLinks():
            return "List the links" if step.scope == "all" else f"List the {step.scope} links"
        case actions.ExtractMetadata():
            return f"Read the page's {listed(step.fields) if step.fields else 'metadata'}"
        case actions.Export():
            return f"Save as {FORMATS[step.format].name}"
    return None


def _writing(step: actions.Action) -> str | None:
    match step:
        case actions.Summarize():
            return f"Summarise the page{_length(step)}"
        case actions.GenerateReply():
            return f"Draft a reply{f' ({step.tone})' if step.tone else ''}"
        case actions.Ask():
            return f"Answer {quoted(step.question)}"
        case actions.Translate():
            return f"Translate the page into {step.language}"
    return None


def _length(step: actions.Summarize) -> str:
    if step.words:
        return f" in {count(step.words, 'word')}"
    if step.sentences:
        return f" in {count(step.sentences, 'bullet point' if step.bullets else 'sentence')}"
    return " in bullet points" * step.bullets
