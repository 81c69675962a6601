"""The health check, which needs no password, and answers to any name."""

from fastapi import APIRouter, Request

from gamenight.server.errors import Unavailable
from gamenight.server.health import Health
from gamenight.server.routes.guards import HEALTH_CHECK

router = APIRouter()


@router.get(HEALTH_CHECK)
async def check_health(request: Request) -> dict[str, bool]:
    health: Health = request.app.state.health
    if not await health.is_good():
        raise Unavailable("The server's database is not working.")
    return {"ok": True}
