"""A game with no special rules, whose score the players keep by hand. A folder of TOML plays by these."""

from assistant.rules.cold_war_battles.system import ColdWarBattles


class Standard(ColdWarBattles):
    def check_special(self) -> None:
        self.scenario.special.allow("coaching")


RULES = Standard
