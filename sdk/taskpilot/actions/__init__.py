"""The vocabulary of a plan. Each action is declared once, with its traits."""

from collections.abc import Sequence

from taskpilot.actions.acting import (
    Click,
    Concealed,
    Detail,
    DownloadFile,
    Fill,
    FillForm,
    Hover,
    Press,
    Secret,
    Submit,
    UploadFile,
)
from taskpilot.actions.moving import (
    CloseTab,
    GoBack,
    Navigate,
    NextPage,
    OpenTab,
    Reload,
    Scroll,
    SwitchTab,
    WaitFor,
)
from taskpilot.actions.reading import (
    ExtractEmails,
    ExtractImages,
    ExtractLinks,
    ExtractMetadata,
    ExtractPhones,
    ExtractRows,
    ReadPage,
    Screenshot,
)
from taskpilot.actions.results import Combine, CopyToClipboard, Export, Transform
from taskpilot.actions.step import (
    MAX_PAGES,
    MAX_ROWS,
    NAME_PATTERN,
    ExportFormat,
    Name,
    ScrollDirection,
    Step,
    Traits,
    Url,
)
from taskpilot.actions.thinking import (
    Ask,
    ExtractData,
    Finish,
    GenerateReply,
    Remember,
    Summarize,
    Translate,
)

__all__ = [
    "MAX_PAGES",
    "MAX_ROWS",
    "NAME_PATTERN",
    "Action",
    "Ask",
    "Click",
    "CloseTab",
    "Combine",
    "Concealed",
    "CopyToClipboard",
    "Detail",
    "DownloadFile",
    "Export",
    "ExportFormat",
    "ExtractData",
    "ExtractEmails",
    "ExtractImages",
    "ExtractLinks",
    "ExtractMetadata",
    "ExtractPhones",
    "ExtractRows",
    "Fill",
    "FillForm",
    "Finish",
    "GenerateReply",
    "GoBack",
    "Hover",
    "Name",
    "Navigate",
    "NextPage",
    "OpenTab",
    "Press",
    "ReadPage",
    "Reload",
    "Remember",
    "Screenshot",
    "Scroll",
    "ScrollDirection",
    "Secret",
    "Step",
    "Submit",
    "Summarize",
    "SwitchTab",
    "Traits",
    "Transform",
    "Translate",
    "UploadFile",
    "Url",
    "WaitFor",
    "columns_named",
]

Action = (
    Navigate
    | GoBack
    | Reload
    | NextPage
    | OpenTab
    | SwitchTab
    | CloseTab
    | WaitFor
    | Click
    | Fill
    | FillForm
    | Submit
    | Press
    | Hover
    | UploadFile
    | DownloadFile
    | Scroll
    | ReadPage
    | ExtractRows
    | ExtractEmails
    | ExtractPhones
    | ExtractLinks
    | ExtractImages
    | ExtractMetadata
    | Screenshot
    | Combine
    | Transform
    | Summarize
    | GenerateReply
    | Translate
    | Ask
    | ExtractData
    | Remember
    | Finish
    | Export
    | CopyToClipboard
)


def columns_named(following: Sequence[Action]) -> list[str]:
    """The columns that the steps after a read take its rows to have."""
    return following[0].columns_named if following and isinstance(following[0], Transform) else []
