"""The data folder's layout."""

import os
from pathlib import Path


class Home:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = path / "taskpilot.db"
        self.files = path / "files"
        self.token = path / "token"
        self.browser = path / "browser"
        self.server_log = path / "server.log"

    @classmethod
    def from_environment(cls) -> "Home":
        if named := os.environ.get("TASKPILOT_HOME"):
            return cls(Path(named).expanduser().resolve())
        from platformdirs import user_data_path

        return cls(user_data_path("taskpilot", appauthor=False))

    def create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.files.mkdir(mode=0o700, exist_ok=True)


def write_private(path: Path, content: bytes) -> None:
    """Write a file that only this user can read, and that no reader sees half written."""
    draft = path.with_name(f"{path.name}.part")
    draft.touch(mode=0o600)
    draft.write_bytes(content)
    draft.replace(path)
