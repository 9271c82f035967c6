"""What a run may be allowed to do. Every action needs at most one of these."""

from enum import StrEnum


class Capability(StrEnum):
    READ = "read"
    SCROLL = "scroll"
    NAVIGATE = "navigate"
    ACT = "act"
    PROFILE = "profile"
    UPLOAD = "upload"
    SCREENSHOT = "screenshot"
    SAVE_FILES = "save_files"
    CLIPBOARD = "clipboard"
    REMEMBER = "remember"
