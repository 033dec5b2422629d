"""A page from which any phone sends a photo, with nothing installed. A form works even over plain http."""

from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from html import escape

from protocol.messages import Listing

PATH = "/photo"

STYLE = """
  body { font: 1.1rem/1.4 system-ui, sans-serif; max-width: 26rem; margin: 2rem auto; padding: 0 1rem;
         background: #f6f1e4; color: #26241e; }
  label, select, input { display: block; box-sizing: border-box; width: 100%; margin: 1rem 0; font: inherit; }
  select, input { padding: .7rem; }
  .send { padding: 1.4rem; border-radius: .6rem; background: #27506e; color: #fff; text-align: center; }
  .send input { position: absolute; opacity: 0; width: 1px; }
  .send:focus-within { outline: 3px solid #d08a1d; }
  [role=status] { font-weight: 600; }
"""
SCRIPT = """
  document.forms[0].photo.onchange = () => {
    document.getElementById("status").textContent = "Reading the photo…";
    document.forms[0].submit();
  };
"""
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Hexsight: send a photo</title>
<style>{style}</style>
<h1>Hexsight</h1>
<p role="status" id="status">{message}</p>
<form method="post" action="{path}" enctype="multipart/form-data">
  {code}
  <select name="game" aria-label="Game">{games}</select>
  <label class="send">Take a photo of the map
    <input type="file" name="photo" accept="image/*" capture="environment">
  </label>
</form>
<script>{script}</script>
"""
ADVICE = "Hold the phone above the map, with hands out of the way. Several close-ups also do."


def _source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


ALLOWED = f"style-src {_source(STYLE)}; script-src {_source(SCRIPT)}; form-action 'self'"


def page(copies: Iterable[Listing], games: Iterable[Listing], code: str, chosen: str, message: str) -> str:
    """A copy that somebody is teaching comes first: that is what a photo is then most likely for."""
    labels = {copy.id: f"Teaching your {copy.game}" for copy in copies}
    labels |= {game.id: f"{game.id}: {game.game}" for game in games}
    options = "".join(_option(value, label, value == chosen) for value, label in labels.items())
    known = f'<input type="hidden" name="code" value="{escape(code)}">'
    asked = '<input name="code" inputmode="numeric" placeholder="Join code" aria-label="Join code" required>'
    return PAGE.format(
        message=escape(message), path=PATH, code=known if code else asked, games=options, style=STYLE, script=SCRIPT
    )


def _option(value: str, label: str, chosen: bool) -> str:
    return f'<option value="{escape(value)}"{" selected" * chosen}>{escape(label)}</option>'
