"""The editor's page and its routes."""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse

_PAGE = Path(__file__).resolve().parent.parent / "static" / "editor" / "index.html"

router = APIRouter()
"""The page `/editor` and the routes under `/api/editor`. Include it with no prefix."""


@router.get("/editor", include_in_schema=False)
def page() -> FileResponse:
    """The editor."""
    return FileResponse(_PAGE)
