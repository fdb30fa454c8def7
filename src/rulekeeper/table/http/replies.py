"""What the routes send."""

import msgspec
import segno
from fastapi import Response

encode = msgspec.json.Encoder(enc_hook=str).encode


def as_json(value: object) -> Response:
    return Response(encode(value), media_type="application/json")


def as_record(content: bytes) -> Response:
    return Response(content, media_type="application/x-ndjson")


def as_picture(content: bytes) -> Response:
    """A picture's address is never used for another, so a browser may keep it."""
    headers = {"Cache-Control": "private, max-age=86400, immutable"}
    return Response(content, headers=headers, media_type="image/webp")


def qr_code(link: str) -> str:
    return str(segno.make(link, micro=False).svg_data_uri(scale=4, light="#fff"))
