"""Who is calling: the host by his secret, a seat by its token. Never by address."""

from typing import Annotated, NamedTuple

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from rulekeeper.table.errors import UninvitedError
from rulekeeper.table.http.site import TheSite
from rulekeeper.table.session.runner import Runner
from rulekeeper.table.session.seating import Seat


class SeatedCaller(NamedTuple):
    runner: Runner
    seat: Seat


_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def host_only(site: TheSite, bearer: _Bearer) -> None:
    if bearer is None or not site.is_host(bearer.credentials):
        raise UninvitedError("Only the host may do that. Use the link that Rulekeeper printed.")


async def anyone(site: TheSite, request: Request) -> None:
    site.open_rate.spend(request.client.host if request.client else "")


async def _sitting(site: TheSite, bearer: _Bearer) -> SeatedCaller:
    runner, seat = await site.registry.seat_of(bearer.credentials if bearer else "")
    site.seat_rate.spend(seat.token)
    return SeatedCaller(runner, seat)


Seated = Annotated[SeatedCaller, Depends(_sitting)]
