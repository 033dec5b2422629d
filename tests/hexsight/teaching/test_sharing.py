from calibration.sharing.shared_file import read_shared
from tests.calibration.sharing.owners import FACE, calibrate, everything_in, exported, give_face, owner, values
from tests.hexsight.host.tables import asynchronous
from tests.hexsight.teaching.rooms import teaching


def question(user):
    return user.view.prompt.forms[0].fields[0]


@asynchronous
async def test_conflicts_are_decided_over_a_restart_and_the_merge_can_be_undone(home, tmp_path):
    theirs = owner(tmp_path, {"terrain/0505": "woods", "terrain/0606": "town", "terrain/0707": "city"})
    mine = owner(home, own := {"terrain/0505": "rough", "terrain/0606": "grove"})
    for copy, level in ((theirs, 90), (mine, 200)):
        give_face(copy, f"{FACE}.png", level)
        calibrate(copy, level)
    async with teaching(home, page="sharing") as user:
        await user.do("read", {"file": await user.upload(exported(theirs), "club.hexcopy")})
        assert "calibrated separately" in question(user).label
        assert (await user.attempt("decide-many", {"choice": "theirs"})).refusal
        await user.do("decide", {"map": "both"})
        assert user.view.sections[1].entries[0].text == "Hex 0505. Yours: rough. Theirs: woods."
        await user.do("decide", {"terrain/0505": "mine"})
    async with teaching(home, page="sharing") as user:
        await user.do("decide-many", {"group": "terrain", "choice": "theirs"})
        assert len({option.picture for option in question(user).options} - {""}) == 2
        await user.do("decide", {f"face/{FACE}": "theirs"})

        owner(home, learned := {"terrain/0707": "clear"})  # as a game would, before the tap
        assert (await user.attempt("merge")).refusal
        await user.do("decide", {"terrain/0707": "mine"})
        assert values(mine) == own | learned
        face = (mine.faces / f"{FACE}.png").read_bytes()
        await user.do("merge")
        assert values(mine) == own | learned | {"terrain/0606": "town"}
        assert (mine.faces / f"{FACE}.png").read_bytes() != face
        await user.do("undo")
        assert (values(mine), (mine.faces / f"{FACE}.png").read_bytes()) == (own | learned, face)
        await user.do("discard")
        assert question(user).kind == "file"


@asynchronous
async def test_a_copy_is_saved_either_way_and_another_games_is_refused(home, tmp_path):
    give_face(owner(home, {"terrain/0505": "woods"}), f"{FACE}.png", 90)
    async with teaching(home, page="sharing") as user:
        for verb, faces in (("export", [FACE]), ("export-bare", [])):
            content = await user.connection.host.download((await user.do(verb)).download)
            held = read_shared(content, tmp_path).holdings
            assert (list(held.maps["yugoslavia"].facts), list(held.faces)) == (["terrain/0505"], faces)
        before, other = everything_in(home / "copies"), exported(owner(tmp_path, {"terrain/0505": "town"}, "dmz"))
        await user.do("read", {"file": await user.upload(other, "dmz.hexcopy")})
        assert "dmz.hexcopy: it is a copy of DMZ, not of Yugoslavia" in user.notes
        assert everything_in(home / "copies") == before
