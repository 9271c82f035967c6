"""The demo, the pairing instructions and the API reference."""

from pathlib import Path

from litestar import Response, Router, get
from litestar.response import Redirect
from litestar.static_files import create_static_files_router

_HERE = Path(__file__).parent


@get("/", include_in_schema=False)
async def front_page() -> Redirect:
    return Redirect("/demo")


@get(["/demo", "/pair", "/docs"], include_in_schema=False, sync_to_thread=False)
def page(scope: dict[str, str]) -> Response[bytes]:
    file = _HERE / "html" / f"{scope['path'].strip('/')}.html"
    return Response(file.read_bytes(), media_type="text/html")


@get("/stay", include_in_schema=False, status_code=204)
async def stay() -> None:
    """The extension sends a tab here to stop it from loading something else."""


router = Router(
    "/",
    route_handlers=[
        front_page,
        page,
        stay,
        create_static_files_router("/static", [_HERE / "static"]),
    ],
)
