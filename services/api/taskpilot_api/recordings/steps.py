"""A recording as steps, with what cannot be done again left in its place among them."""

from collections import defaultdict

from msgspec.structs import replace

from taskpilot import actions
from taskpilot.actions import Action
from taskpilot.recordings import (
    Answered,
    Arrived,
    Clicked,
    Followed,
    Gesture,
    Missed,
    Pressed,
    Recording,
    TabClosed,
    TabOpened,
    Uploaded,
)
from taskpilot_api.recordings.fields import Filled, with_fields_filled
from taskpilot_api.recordings.places import Tabs, Trail
from taskpilot_api.recordings.tidying import tidied

Entry = Action | Missed

# With Control or Command these belong to the browser, or to editing.
_BROWSERS_OWN = frozenset("abcdefghijlnprtuvwxyz+-=0123456789")
_DOWNLOAD_STARTS_MS = 60_000


def entries_of(recording: Recording) -> list[Entry]:
    writer = _Writer(recording)
    # A new tab is shown before the browser says that it belongs to the recording.
    joined = {one.tab for one in recording.gestures if isinstance(one, TabOpened)}
    gestures = (
        one
        for one in recording.gestures
        if not (isinstance(one, Missed) and one.what == "other_tab" and one.tab in joined)
    )
    for gesture in with_fields_filled(tidied(gestures)):
        writer.take(gesture)
    entries = writer.entries
    while entries and isinstance(entries[-1], actions.CloseTab):
        entries.pop()
    if sum(isinstance(entry, actions.UploadFile) for entry in entries) > 1:
        return entries
    # A sole upload takes whatever is attached, where several need their files told apart.
    return [replace(e, file=None) if isinstance(e, actions.UploadFile) else e for e in entries]


class _Writer:
    def __init__(self, recording: Recording) -> None:
        self.entries: list[Entry] = []
        self._tabs = Tabs(recording.tab, recording.titles)
        self._trails: defaultdict[int, Trail] = defaultdict(Trail)
        self._steered: set[int] = set()
        self._source: Gesture | Filled | None = None
        """What the latest entry was made from."""
        self._just_opened: int | None = None
        self._is_aside = False
        """The latest click asked the browser, and not the page, for any tab that opens."""

    def take(self, gesture: Gesture | Filled) -> None:
        match gesture:
            case Filled():
                self._filled(gesture)
            case Clicked():
                self._clicked(gesture)
            case Pressed() if not _is_browsers_own(gesture):
                # On replay, what Escape closed may never have opened.
                key = gesture.key
                step = actions.Press(
                    key, gesture.modifiers, gesture.target, optional=key == "Escape"
                )
                self._add(gesture, step)
            case Uploaded(names=names):
                file = names[0][:200] if len(names) == 1 else None
                self._add(gesture, actions.UploadFile(gesture.target, file or None))
            case Answered() | Followed():
                self._amend(gesture)
            case Arrived() | TabOpened() | TabClosed():
                self._moved(gesture)
            case Missed() if not self._ends_with(gesture):
                self.entries.append(gesture)
                self._source = gesture

    def _add(self, source: Gesture | Filled, *steps: Action) -> None:
        self.entries += [*self._tabs.way_to(source.tab), *steps]
        self._source, self._just_opened = source, None
        self._steered.discard(source.tab)

    def _filled(self, filled: Filled) -> None:
        before = self._source
        if isinstance(before, Filled) and before.field.id == filled.field.id:
            self.entries.pop()
        self._add(filled, filled.step)

    def _clicked(self, click: Clicked) -> None:
        self._is_aside = click.button in ("new_tab", "right")
        if click.button == "new_tab" or (click.looks == "plain" and not _is_in_widget(click)):
            return
        # The click is the check of the hover, which some menus need and some do not.
        hover = [actions.Hover(click.opener, optional=True)] if click.opener else []
        step = actions.Click(click.target, "right" if click.button == "right" else "single")
        self._add(click, *hover, step)

    def _ends_with(self, missed: Missed) -> bool:
        last = self._source
        return isinstance(last, Missed) and (last.what, last.name) == (missed.what, missed.name)

    def _amend(self, news: Answered | Followed) -> None:
        if isinstance(news, Followed) and news.by == "steering":
            self._steered.add(news.tab)
        click = self.entries[-1] if self.entries else None
        if not (isinstance(click, actions.Click) and isinstance(self._source, Clicked)):
            return
        match news:
            case Answered(accepted=True, reply=reply) if reply:
                self.entries[-1] = replace(click, reply=reply[:200])
            case Answered(accepted=accepted):
                self.entries[-1] = replace(click, dialog="accept" if accepted else "dismiss")
            case Followed(by="double"):
                first_too = self.entries[-2:-1] == [click]
                self.entries[-1 - first_too :] = [replace(click, manner="double")]
            case Followed(by="download") if news.at - self._source.at < _DOWNLOAD_STARTS_MS:
                self._downloaded(click, self._source)

    def _downloaded(self, click: actions.Click, source: Clicked) -> None:
        self._steered.discard(source.tab)
        if self._just_opened is not None:
            self._tabs.forget(self._just_opened)
        if click == actions.Click(click.target) and click.target.role in ("link", "button"):
            self.entries[-1] = actions.DownloadFile(click.target)

    def _moved(self, move: Arrived | TabOpened | TabClosed) -> None:
        if isinstance(move, TabOpened):
            self._opened(move)
        elif isinstance(move, TabClosed):
            if closing := self._tabs.closed(move.tab):
                self.entries += closing
                self._source = move
        else:
            step = self._trails[move.tab].step_for(move)
            if step and (move.how == "address" or move.tab not in self._steered):
                self._add(move, step)
            elif isinstance(self._source, Filled) and move.tab in self._steered:
                self._source = None
            self._steered.discard(move.tab)

    def _opened(self, opened: TabOpened) -> None:
        if opened.by_page and not self._is_aside:
            self._tabs.opened_by_click(opened.tab)
            self._just_opened = opened.tab
        else:
            self._tabs.opened_aside(opened.tab, opened.url)


def _is_in_widget(click: Clicked) -> bool:
    return bool(click.touch and click.touch.place in ("face", "option", "calendar"))


def _is_browsers_own(key: Pressed) -> bool:
    return key.key.lower() in _BROWSERS_OWN and "Alt" not in key.modifiers
