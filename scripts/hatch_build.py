"""Build the extension and the web assets into the packages that carry them."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BrowserAssetsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        npm = shutil.which("npm")
        if not npm:
            raise SystemExit("Building TaskPilot's extension needs Node.js 18 or later, with npm.")

        installed = root / "node_modules/.package-lock.json"
        lock = root / "package-lock.json"
        if not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime:
            subprocess.run([npm, "ci", "--include=dev"], cwd=root, check=True)

        extension = root / "services/cli/taskpilot_cli/extension"
        build = [npm, "run", "--workspace=extension", "build", "--", str(extension)]
        subprocess.run(build, cwd=root, check=True)

        vendor = root / "services/api/taskpilot_api/web/static/vendor"
        vendor.mkdir(parents=True, exist_ok=True)
        for name in ("swagger-ui-bundle.js", "swagger-ui.css", "LICENSE", "NOTICE"):
            shutil.copyfile(root / "node_modules/swagger-ui-dist" / name, vendor / name)
