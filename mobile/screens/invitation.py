"""The address and the code that another device needs, as the host's lobby gives them."""

from collections.abc import Callable

from mobile.directory import explain
from mobile.panels.parts import part
from mobile.screens.entrance import Page
from mobile.tasks import Tasks
from protocol.client import Connection, Host, Refused, Unreachable
from protocol.messages import LOBBY


class InvitationPage(Page):
    def __init__(self, host: Host, back: Callable[[], None]) -> None:
        super().__init__(title="Join code", back=back)
        self.tasks = Tasks()
        self.tasks.start(self._ask(host))

    async def _ask(self, host: Host) -> None:
        try:
            async with Connection(host, LOBBY) as lobby:
                done = part("Push", text="Done", look="primary", action=self.back)
                self.parts = (part("Title", text=lobby.view.prompt.text), part("Gap"), done)
        except (Refused, Unreachable) as error:
            self.trouble = explain(error)
