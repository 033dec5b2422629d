import pytest

from assistant.errors import BadInput
from calibration.vassal.build_file import parse_build_file
from calibration.vassal.pieces import Layer, Piece
from tests.calibration.vassal.modules import build_file, layer, mask, piece, prototype, tag, uses


def pieces(*parts):
    return parse_build_file(build_file(*parts)).pieces


def test_pieces_come_from_palettes_decks_and_stacks_and_each_only_once():
    found = pieces(
        tag("VASSAL.build.module.PieceWindow", piece("1/22; Guards", "a.png")),
        tag("VASSAL.build.module.map.DrawPile", piece("Chit", "b", slot="CardSlot")),
        tag("VASSAL.build.module.map.SetupStack", piece("1/22; Guards", "a.png") + piece("Fort", "c.gif")),
    )
    assert found == (Piece("1/22; Guards", "a.png"), Piece("Chit", "b"), Piece("Fort", "c.gif"))


def test_prototypes_within_prototypes_add_their_layers_in_order():
    (found,) = pieces(
        piece("Unit", "a.png", layer("b.png", "c.png", always=True, level=2), uses("Army"), uses("Nowhere")),
        prototype("Army", uses("Counter"), mask("back.png")),
        prototype("Counter", ("emb;F;Flip;;;;;3;-4;d.png,Reduced", "-1"), uses("Army")),
    )
    assert found.layers == (Layer(("b.png", "c.png"), 1), Layer(("d.png",), None, (3, -4)), Layer(("back.png",), None))


def test_prototypes_that_multiply_each_other_come_to_an_end():
    levels = [prototype(str(level), *[uses(str(level + 1))] * 10) for level in range(40)]
    assert pieces(piece("Unit", "a.png", uses("0")), *levels) == (Piece("Unit", "a.png"),)


@pytest.mark.parametrize("space", [" ", "\n      "])
def test_a_file_whose_tabs_an_editor_has_reflowed_reads_the_same(space):
    written = piece("Old Guard", "old guard.png", uses("Army"), layer("b.png")) + prototype("Army", mask("back.png"))
    assert pieces(written.replace("\t", space)) == pieces(written)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"<a><b></a>", "not valid XML"), (b"", "not valid XML"), (b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entit")],
)
def test_bad_xml_is_refused(content, cause):
    with pytest.raises(BadInput, match=cause):
        parse_build_file(content)
