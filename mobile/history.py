"""Finding one's way about a game's past. It needs no Kivy."""

from protocol.client import Connection
from protocol.views import View


class History:
    """`shown` is the game as it was after one of its actions. It starts as the game is now."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.shown: View | None = None
        self._turns: dict[int, int] = {}

    @property
    def last(self) -> int:
        return self._connection.view.revision

    @property
    def revision(self) -> int:
        return self.shown.revision if self.shown else self.last

    async def go(self, revision: int) -> None:
        self.shown = await self._past(max(0, min(revision, self.last)))

    async def step(self, by: int) -> None:
        await self.go(self.revision + by)

    async def next_turn(self) -> None:
        await self.go(await self._start(await self._turn(self.revision) + 1, self.revision, self.last))

    async def previous_turn(self) -> None:
        """To the start of this turn, or from there to the start of the one before."""
        before = max(self.revision - 1, 0)
        await self.go(await self._start(await self._turn(before), 0, before))

    async def _start(self, turn: int, low: int, high: int) -> int:
        """The first revision that has reached a turn, or else `high`. `bisect` cannot wait for its keys."""
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if await self._turn(middle) >= turn else (middle + 1, high)
        return low

    async def _turn(self, revision: int) -> int:
        return self._turns[revision] if revision in self._turns else (await self._past(revision)).record.turn

    async def _past(self, revision: int) -> View:
        view = await self._connection.host.past(self._connection.game_id, revision)
        self._turns[revision] = view.record.turn
        return view
