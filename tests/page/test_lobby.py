"""From the code to a game, and an evening of quick combat, against a real host."""

import pytest

from tests.support.hosts import served

MARKUP = "<img src=x onerror=alert(1)>&amp;"


@pytest.mark.slow
def test_a_game_is_started_and_resumed_and_users_text_stays_text(open_page, tmp_path):
    with served(home=tmp_path / "host", name=MARKUP) as host:
        phone = open_page().scan(host.address, "code=000000")
        phone.until_shown("That is not the code")
        phone.write("Join code", "12345")
        phone.press("Join")
        phone.until(lambda phone: phone.page.evaluate("String(getSelection())") == "12345")
        phone.page.keyboard.type(host.code)
        phone.press("Join")
        phone.until_shown(MARKUP)
        phone.press("Teach Hexsight your copy")
        assert phone.shows("A copy is set up in the Hexsight app")
        phone.press("Close")

        phone.write("A name for this game", "x" * 500_000)
        assert phone.shows("larger than the limit")
        phone.write("A name for this game", MARKUP)
        phone.press("Start")
        phone.until_shown("Choose your side")
        phone.write("Your name, if you like", MARKUP)
        phone.choose("Kestrian")
        phone.until_seated()
        phone.press("They are in place")
        ask_for_the_seat(phone, open_page().scan(host.address, f"code={host.code}"))

        phone.use("Start or resume a game, or show the join code")
        phone.until_shown(f"with the code {host.code}")
        phone.page.go_back()
        phone.until_shown("You are watching")
        phone.use("List the open games")
        phone.until_shown(MARKUP)
        assert not phone.page.locator("img").count()


def ask_for_the_seat(holder, other):
    other.until_shown(f"Held by {MARKUP}")
    for answer, outcome in (("Keep it", f"{MARKUP} keeps the Kestrian seat"), ("Hand it over", "You are Kestrian")):
        other.choose("Kestrian")
        holder.until_shown("A browser asks for the Kestrian seat")
        holder.press(answer)
        other.until_shown(outcome)
    assert holder.shows("You are watching")


@pytest.mark.slow
def test_quick_combat_adds_up_rolls_keeps_the_score_and_is_resumed(open_page, tmp_path):
    with served(home=tmp_path / "host") as host:
        phone = open_page().scan(host.address, f"code={host.code}")
        phone.press("Quick combat")
        phone.press("Start")
        phone.choose("Every side")
        phone.until_seated()
        for key in ("Attack +4", "Attack +6", "Defense +3", "Woods 2"):
            phone.press(key)
        assert phone.shows("Mobile: +2,3")
        phone.press("Roll")
        fought = phone.view.working
        assert (fought.attack, fought.defense, fought.heading) == (10, 3, "+2,3")
        assert phone.shows(fought.result)

        for button in ("Score", "Adjust the score", "Marenne", "5"):
            phone.press(button)
        phone.write("What for?", MARKUP)
        phone.press("Adjust")
        assert phone.shows(f"{MARKUP} (turn 1)")
        phone.use("Step through the game")
        phone.until_shown("Step 2 of 2")
        phone.press("The step before")
        phone.until_shown("Step 1 of 2")
        phone.press("Close")
        assert "&lt;img src=x" in phone.save_file("Save the after-action report", tmp_path).read_text(encoding="utf-8")

        phone.use("Start or resume a game, or show the join code")
        phone.press("Put a game away")
        phone.touch(phone.page.get_by_role("group", name="Open game").get_by_role("button"))
        for button in ("Put it away", "Resume a saved game", "Resume"):
            phone.press(button)
        phone.until(lambda phone: phone.view and phone.view.working == fought)
