"""Two players, each with a host of his own."""

from random import Random

from assistant.mail.post import apply_letter, check_letter, write_letter
from assistant.match import Match


class Correspondents:
    def __init__(self, folder, starts, own_map=True):
        """`starts` has the position that each side opens its game with."""
        self.hosts = {
            side: Match.start_from(folder / side, start, folder / f"home-{side}", Random(side), own_map)
            for side, start in starts.items()
        }

    def __getitem__(self, side):
        return self.hosts[side]

    def other(self, side):
        return next(each for each in self.hosts if each != side)

    def write(self, side):
        return write_letter(self[side])[1].encode()

    def send(self, side):
        """Returns the letter."""
        letter, reader = self.write(side), self[self.other(side)]
        apply_letter(reader, check_letter(reader, letter))
        return letter

    def close(self):
        for host in self.hosts.values():
            host.close()
