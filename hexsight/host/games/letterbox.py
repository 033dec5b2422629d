"""A table's mail: the tool that writes a letter, and the notice for one that needs its reader's consent."""

from urllib.parse import quote

from assistant.errors import Impossible
from assistant.mail.post import apply_letter, check_letter, last_written, withdraw_letter, write_letter
from assistant.match import Match
from hexsight.host.games.shelf import file_stem
from protocol.messages import Download
from protocol.prompts import Form, Prompt
from protocol.views import WITHDRAW_LETTER, WRITE_LETTER

ACCEPT, SEND_BACK = "accept-letter", "send-letter-back"
VERBS = (WRITE_LETTER, WITHDRAW_LETTER, ACCEPT, SEND_BACK)


class Letterbox:
    def __init__(self, table_id: str, match: Match) -> None:
        self._table_id, self._match = table_id, match
        self._doubted: tuple[bytes, Prompt] | None = None

    @property
    def tools(self) -> tuple[Form, ...]:
        position = self._match.position
        forms = Form(WRITE_LETTER, "Write my letter"), Form(WITHDRAW_LETTER, "Withdraw my last letter")
        return forms if position.rules.may_be_by_mail(position) else ()

    @property
    def notices(self) -> tuple[Prompt, ...]:
        return (self._doubted[1],) if self._doubted else ()

    @property
    def text(self) -> str:
        return last_written(self._match)

    def receive(self, content: bytes) -> None:
        arrival, self._doubted = check_letter(self._match, content), None
        if arrival.objections:
            forms = Form(ACCEPT, "Accept all this"), Form(SEND_BACK, "Do not apply it")
            text = "Accepting a conflict puts the letter's fact in your copy."
            self._doubted = content, Prompt(f"Letter {arrival.letter.number}", text, forms, arrival.objections)
        else:
            apply_letter(self._match, arrival)

    def act(self, verb: str) -> Download | None:
        if verb == WRITE_LETTER:
            name = f"{file_stem(self._table_id)}-letter-{write_letter(self._match)[0].number}.txt"
            return Download(name, f"/games/{quote(self._table_id, safe='')}/letter")
        if verb == WITHDRAW_LETTER:
            withdraw_letter(self._match)
            return None
        if self._doubted is None:
            raise Impossible("No letter is waiting.")
        (content, _), self._doubted = self._doubted, None
        if verb == ACCEPT:
            apply_letter(self._match, check_letter(self._match, content))
        return None
