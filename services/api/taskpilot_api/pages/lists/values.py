"""One value of an item, with all that hints at what it is."""

from dataclasses import dataclass

from taskpilot_api.pages.lists.boxes import Box


@dataclass(slots=True)
class Value:
    text: str
    route: str
    """The kinds of element on the way down from the item."""
    box: Box
    meaning: str = ""
    """What the markup says that it is."""
    label: str = ""
    link: str = ""
    is_link: bool = False
    """It has a link to itself, and is not just part of something that is linked."""
    in_heading: bool = False
    in_button: bool = False
    is_struck: bool = False
    is_prose: bool = False
    slot: str = ""
    """The route to the outermost element that holds this value alone, if there is one."""

    def saying(self, text: str, meaning: str = "") -> "Value":
        """A value in the same place. This is many times faster than `dataclasses.replace`."""
        return Value(
            text, self.route, self.box, meaning or self.meaning, "", self.link, self.is_link,
            self.in_heading, self.in_button, self.is_struck, False, self.slot,
        )  # fmt: skip
