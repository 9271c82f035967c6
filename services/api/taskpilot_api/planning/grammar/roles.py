"""What people call each kind of element."""

from collections.abc import Mapping

from taskpilot.targets import Role
from taskpilot_api.planning.grammar.words import choice

_NOUNS: Mapping[str, Role] = {
    "button|btn|icon|icon button": "button",
    "link|hyperlink": "link",
    "tab": "tab",
    "menu item|menu entry|menu option": "menuitem",
    "option|suggestion": "option",
    "result|search result|item|list item|card|product|row|entry|listing|tile": "item",
    "image|picture|photo|thumbnail": "image",
    "heading|header|column header|column heading": "heading",
    "section|accordion|expander|accordion section": "expander",
    "field|box|editor|input|input field|input box|form field|datepicker": "field",
    "textbox|text box|text field|textfield|text input|textarea|text area|input textbox"
    "|text editor": "textbox",
    "searchbox|search box|search bar|searchbar|search field|search input": "searchbox",
    "dropdown|drop-down|drop down|list|menu|picker|selector|combobox|combo box|listbox|list box"
    "|select box|dropdown menu|dropdown list|drop-down menu|drop-down list|drop down menu"
    "|drop down list|scroll list": "dropdown",
    "checkbox|check box|tickbox|tick box|toggle|switch|toggle switch": "checkbox",
    "radio|radio button|radio option": "radio",
    "slider": "slider",
    "spinner|stepper|spinbutton|spin button": "spinner",
}
FIELD_ROLES = (
    "field",
    "textbox",
    "searchbox",
    "dropdown",
    "checkbox",
    "radio",
    "slider",
    "spinner",
)
# Their nouns also end many an errand's description, so they are no evidence of a label.
LOOSE_ROLES = ("item", "image", "dropdown", "option", "expander")

noun = choice(_NOUNS)
