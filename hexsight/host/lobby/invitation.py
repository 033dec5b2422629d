"""What a newcomer needs: where the host is, and its code."""

import io
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlencode

QR_PIXELS = 8  # for each square: a JPEG's blocks are as large, so its edges stay sharp


@dataclass(frozen=True)
class Invitation:
    addresses: tuple[str, ...]
    """As "host:port", the likeliest first."""
    code: str
    game: str = ""

    @property
    def link(self) -> str:
        """It opens the page. A browser sends nobody the part after "#"."""
        game = {"game": self.game} if self.game else {}
        return f"http://{self.addresses[0]}/#{urlencode({'code': self.code} | game)}"

    @property
    def directions(self) -> str:
        return f"Other devices join at {' or '.join(self.addresses)}, with the code {self.code}."

    @property
    def picture(self) -> bytes:
        return _qr_picture(self.link)


@lru_cache(maxsize=4)
def _qr_picture(text: str) -> bytes:
    import segno
    from PIL import Image

    png, jpeg = io.BytesIO(), io.BytesIO()
    segno.make_qr(text).save(png, kind="png", scale=QR_PIXELS)
    Image.open(png).convert("RGB").save(jpeg, "JPEG", quality=90)
    return jpeg.getvalue()
