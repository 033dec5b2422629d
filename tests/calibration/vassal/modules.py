"""Modules made from rendered maps and counters, written as VASSAL writes them."""

import io
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZipFile

import numpy as np
from PIL import Image, ImageDraw

from assistant.grid import Grid
from assistant.hexes import COLUMN_SPACING
from tests.vision.artwork import printed_faces, printed_map

GRID, PITCH = Grid.between("0101", "1209"), 80
FACES = list(printed_faces(10).values())
BOARDS = "VASSAL.build.module.map.boardPicker"


def tag(kind, inner="", /, **attributes):
    written = "".join(f" {name}={quoteattr(str(value))}" for name, value in attributes.items())
    return f"<{kind}{written}>{inner}</{kind}>"


def hex_grid(numbering, **geometry):
    inner = "" if numbering is None else tag(f"{BOARDS}.board.mapgrid.HexGridNumbering", **numbering)
    return tag(f"{BOARDS}.board.HexGrid", inner, **geometry)


def upright_grid(pitch=PITCH, off=(0, 0), stretch=1, numbering=(("stagger", "false"),)):
    """Over `printed_map`, whose first hex is 1.2 hexes from the corner."""
    x0, y0 = (round(1.2 * pitch + miss) for miss in off)
    size = pitch * stretch
    return hex_grid(numbering and dict(numbering), x0=x0, y0=y0, dx=size * COLUMN_SPACING, dy=size)


def board(grid, name="Map", image="map.png"):
    return tag("VASSAL.build.module.Map", tag(f"{BOARDS}.Board", grid, name=name, image=image))


def zone(grid, name, left, top, right, bottom):
    path = f"{left},{top};{right},{top};{right},{bottom};{left},{bottom}"
    return tag(f"{BOARDS}.board.mapgrid.Zone", grid, name=name, path=path, useParentGrid="false")


def definition(name, picture, *traits):
    """Traits are (type, state), the innermost first."""
    types, states = f"piece;;;{picture};" + name.replace(";", "\\;"), "null;0;0;1"
    for kind, state in traits:
        types, states = (f"{new}\t" + old.replace("\t", "\\\t") for new, old in ((kind, types), (state, states)))
    return "+/null/" + "/".join(part.replace("/", "\\/") for part in (types, states))


def piece(name, picture, *traits, slot="PieceSlot"):
    return tag(f"VASSAL.build.widget.{slot}", escape(definition(name, picture, *traits)), entryName=name)


def prototype(name, *traits):
    return tag("VASSAL.build.module.PrototypeDefinition", escape(definition("", "", *traits)), name=name)


def layer(*pictures, always=False, level=1):
    kind = f"emb2;Flip;128;A;;128;;;128;;;;1;false;0;0;{','.join(pictures)};;true;Flip;;;false;;1;1;"
    return f"{kind}{str(always).lower()};70,130;;;Flip;1.0;;true", str(level if always else -level)


def mask(picture):
    return f"obs;85,130;{picture};Unmask;I;?;player:;Peek;;false;;", "null;"


def uses(name):
    return f"prototype;{name}", ""


def png(picture):
    image = Image.fromarray(picture[..., ::-1]) if isinstance(picture, np.ndarray) else picture
    image.save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def dressed(face, shadow=110, fall=(7, 6), radius=10):
    """With rounded corners, a drop shadow of this opacity and a transparent margin."""
    side, whole = len(face), Image.new("RGBA", (170, 160))
    shape = Image.new("L", (side, side))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, side - 1, side - 1), radius, fill=255)
    whole.paste((0, 0, 0, shadow), (15 + fall[0], 9 + fall[1]), shape)
    whole.paste(Image.fromarray(face[..., ::-1]), (15, 9), shape)
    return whole


def build_file(*parts):
    return tag("VASSAL.build.GameModule", "".join(parts), name="A rendered game").encode()


def module(parts, pictures, build_name="buildFile.xml"):
    with ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(build_name, build_file(*parts))
        for name, picture in pictures.items():
            archive.writestr(f"images/{name}", picture if isinstance(picture, bytes) else png(picture))
    return file.getvalue()


def small_game(*more, grid=GRID, pitch=PITCH):
    """A map whose author's grid is a little off, three pictured pieces, and one whose picture is missing."""
    parts = [
        board(upright_grid(pitch, off=(4, -3))),
        piece("Soviet artillery 5-1-7/1-9", "a.png"),
        piece("1/22 Guards", "b.png", layer("b-reduced.png")),
        piece("Turn", "c.png"),
        piece("Ghost", "ghost.png"),
    ]
    pictures = dict(zip(("a.png", "b.png", "b-reduced.png", "c.png"), map(dressed, FACES), strict=False))
    return module([*parts, *more], {"map.png": printed_map(grid, pitch=pitch).picture, **pictures})
