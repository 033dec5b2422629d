"""Views made by hand, and a stand-in for the host that shows them in the real app and keeps whatever is picked."""

from dataclasses import replace

from protocol.codec import dumps
from protocol.messages import Reply
from protocol.prompts import Note


class StandIn:
    """In place of a `Connection` and its `Host`. It questions every action, and names the picks in its answer."""

    online = True

    def __init__(self, view, board):
        self.view, self.host, self._board = view, self, board

    async def file(self, _):
        return dumps(self._board).encode()

    async def preview(self, action):
        form = next(form for form in self.view.prompt.forms if form.verb == action.verb)
        fields = tuple(replace(field, value=action.picks.get(field.name, field.value)) for field in form.fields)
        return Reply("id", replace(form, fields=fields, ready=all(each.value or each.optional for each in fields)))

    async def act(self, action):
        if action.overrides:
            return Reply("id", refusal=(Note("", "Overridden."),))
        picks = " ".join(value for values in action.picks.values() for value in values)
        return Reply("id", refusal=(Note("1.1", f"Sent: {action.verb} {picks}"),), overridable=True)
