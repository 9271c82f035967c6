"""The steps that keep a run in the tab, and on the page, where the user was."""

from taskpilot.actions import Action, CloseTab, GoBack, Navigate, OpenTab, Reload, SwitchTab
from taskpilot.recordings import Arrived


class Tabs:
    def __init__(self, first: int, titles: dict[str, str]) -> None:
        self._first = first
        self._titles = titles
        self._visited = [first]
        self._unvisited: dict[int, str] = {}

    def opened_by_click(self, tab: int) -> None:
        """A run goes on in such a tab by itself."""
        self._visited.append(tab)

    def opened_aside(self, tab: int, url: str) -> None:
        self._unvisited[tab] = url

    def way_to(self, tab: int) -> list[Action]:
        visited = self._visited
        if visited[-1:] == [tab]:
            return []
        title = None if visited[-2:-1] == [tab] else self._titles.get(str(tab), "")[:200]
        self._visited = [*(one for one in visited if one != tab), tab]
        url = self._unvisited.pop(tab, None)
        return [OpenTab(url) if url else SwitchTab(title or None)]

    def closed(self, tab: int) -> list[Action]:
        """A run closes only the tab that it is in, and only one that it opened."""
        if tab == self._first or self._visited[-1:] != [tab]:
            return []
        self.forget(tab)
        return [CloseTab()]

    def forget(self, tab: int) -> None:
        self._visited = [one for one in self._visited if one != tab]


class Trail:
    """A tab's history, as far as is needed to tell Forward from Back."""

    def __init__(self) -> None:
        self._page: int | None = None
        self._ahead: list[int | None] = []

    def step_for(self, arrived: Arrived) -> Action | None:
        left, self._page = self._page, arrived.page
        if arrived.how == "reload":
            return Reload()
        if arrived.how == "history":
            is_forward = self._ahead[-1:] == [arrived.page]
            self._ahead = self._ahead[:-1] if is_forward else [*self._ahead, left]
            return GoBack(forward=is_forward)
        if left != arrived.page:
            self._ahead = []
        return Navigate(arrived.url) if arrived.how == "address" else None
