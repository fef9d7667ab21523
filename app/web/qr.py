"""QR codes as one SVG path, which a page can draw under a strict content policy."""

import segno
from pydantic import BaseModel, Field

_QUIET_ZONE = 4


class QrCode(BaseModel):
    size: int = Field(description="The side of the SVG's viewBox.")
    path: str = Field(description="The dark modules, to be filled.")


def qr_code(text: str) -> QrCode:
    # Not segno.make, whose Micro QR codes phones do not read.
    rows = segno.make_qr(text, error="m").matrix
    path = "".join(
        f"M{x} {y}h1v1h-1z"
        for y, row in enumerate(rows, start=_QUIET_ZONE)
        for x, dark in enumerate(row, start=_QUIET_ZONE)
        if dark
    )
    return QrCode(size=len(rows) + 2 * _QUIET_ZONE, path=path)
