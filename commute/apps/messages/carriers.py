"""The words around a message: "send a text to NAME saying MESSAGE"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from commute.apps.messages.words import MINUS, TOKEN
from commute.apps.messages.writing import AUXILIARY, OPENER

MAX_NAME_WORDS = 4

_GAP = rf"(?:(?!{MINUS})[\s,:;.!?–—-])"
_THEM = r"(?:him|her|them)"
_POLITE = (
    r"(?:hey|hi|ok|okay|oh|um|uh|so|now|and|also|then|please|just|quickly|commute|go ahead|help me"
    r"|(?:can|could|would|will) (?:you|i|we)|(?:i|we)(?: would|['’]d)? (?:want|need|like|have) to"
    r"|i wanna|let['’]s|let me(?! know)|a|new|quick)"
)
_NOTE = (
    r"(?:(?:a|an|another|this) )?(?:(?:new|quick|short|little|text|sms) )*"
    r"(?:text|message|msg|sms|note|line|reply)"
)
_OPENS = rf"(?:{OPENER}|(?:yes|yeah|no|ok|okay|sure)\b)"
_LINKS = rf"(?:\W*$|[,:]| (?:that|saying|with|and|to say)\b| {_OPENS})"
_RECEIVED = (
    r"(?:(?:to )?(?:this|that|the|her|his|their|my)(?: last| latest)? (?:text )?(?:message|text)\b"
    rf"|to (?:this|that|it)(?={_LINKS}))"
)
_KINDS = {
    "reply": rf"(?:reply|respond|(?:write|text|message|send|say) back"
    rf"|answer(?={_LINKS}| {_THEM}\b| {_RECEIVED}))(?: {_RECEIVED})?",
    "text": r"text|txt|message|msg|sms",
    "misheard": r"texts|texted|tex|tax|next|takes|tel|till|sent",
    "send": rf"send|write|compose|draft|dictate|shoot|drop|ping|(?:start|create|fire|get)"
    rf"(?=(?: off)? {_NOTE}\b)",
    "tell": r"tell|inform|notify|remind|warn|ask|say|let(?=(?: \S+){1,12} know\b)",
}
_LEAD = re.compile(
    rf"{_GAP}*(?:{_POLITE}\b{_GAP}+)*"
    rf"(?:{'|'.join(f'(?P<{kind}>{verbs})' for kind, verbs in _KINDS.items())})\b(?!['’])"
    rf"(?: (?:out|off|over))?(?: (?P<note>{_NOTE})\b)?(?: (?:out|off|over|back|for me)\b)*"
    rf"(?: (?:to|for)(?! say\b)\b)?{_GAP}*",
    re.IGNORECASE,
)
_AFTER_NAME = (
    rf"(?:know|(?:back|for me)(?={_LINKS})|please(?=\W*$| saying\b)"
    rf"|{_NOTE}(?! (?:me|us|you|when|if|is|was|{_THEM})\b)"
    r"|on (?:his|her|their) (?:mobile|cell|phone)|at (?:work|home)(?= (?:that|saying|to say)\b))"
)
_SAYING = (
    r"(?:(?:and|to|just to|that|which) say|say(?! \w+(?: \w+)? to (?!be\b|get\b|go\b))|saying"
    rf"|(?:that|which) (?:says|reads)|with(?: the (?:message|words)|(?= {_OPENS}))"
    rf"|(?:(?:and|to) )?(?:let(?:ting)? {_THEM} know|(?P<verb>tell|remind|ask)(?:ing)?"
    rf"(?: {_THEM}|(?= (?:if|whether|what|when|where|why|how)\b))))"
)
# "That" belongs to the message in "that is fine" and "that works".
_THAT = (
    rf"that(?!['’]| (?:{AUXILIARY}|sounds|works|makes|seems|looks|suits|means|must|might|one)\b"
    r"|\W*$)"
)
_LINK = re.compile(
    rf"(?P<pause>[\s,:;.!?–—]*(?:- )?)(?:{_AFTER_NAME}\b(?!['’]){_GAP}*)*"
    rf"(?P<said>{_SAYING}\b{_GAP}*)?(?P<that>{_THAT}\b{_GAP}*)?",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(
    rf"{OPENER}|(?:me|us|that(?! (?:person|contact|number))|saying|to|it|a|if|whether)\b",
    re.IGNORECASE,
)
_TO_SOMEONE = re.compile(
    rf"(?P<message>.*\S) to (?P<name>.+?)(?:{_GAP}+(?:please|by text|by message))*{_GAP}*",
    re.IGNORECASE | re.DOTALL,
)
_QUOTED = re.compile(r"""["“'‘]([^"“”]*)["”'’][.!]?""")


@dataclass(frozen=True)
class Split:
    """One way to cut a request. The name lies in `before` or in `after`."""

    name: str
    before: str
    message: str
    after: str = ""
    verb: str = ""  # "ask", "tell" or the like, if the message is reported and not quoted
    is_marked: bool = False  # by "saying", "that" or a colon


@dataclass(frozen=True)
class Carrier:
    text: str
    end: int = 0  # of the opening words, such as "send a text to"
    kind: str = ""  # one of _KINDS; empty if there is no opening
    verb: str = ""

    @classmethod
    def of(cls, text: str) -> Self:
        if not (lead := _LEAD.match(text)):
            return cls(text)
        kind = next(kind for kind in _KINDS if lead[kind])
        if lead["note"]:
            return cls(text, lead.end(), "reply" if "reply" in lead["note"].lower() else "text")
        return cls(text, lead.end(), kind, (lead["tell"] or "").lower())

    @property
    def opening(self) -> str:
        return self.text[: self.end].lower()

    def nameless(self) -> Split:
        return self._split(self.end)

    def names(self, most_words: int = MAX_NAME_WORDS) -> Iterator[Split]:
        """With the name straight after the opening, shortest first."""
        for word in list(TOKEN.finditer(self.text, self.end))[:most_words]:
            if _NOT_A_NAME.match(self.text, word.start()):
                return
            yield self._split(word.end())

    def name_last(self) -> Split | None:
        """As in "send on my way to Anna"."""
        before = self.nameless().before
        if not (parts := _TO_SOMEONE.fullmatch(self.text, len(before))):
            return None
        after = self.text[parts.end("message") :]
        return Split(parts["name"], before, _unquoted(parts["message"]), after)

    def _split(self, name_end: int) -> Split:
        link = _LINK.match(self.text, name_end)
        assert link  # all of its parts are optional
        return Split(
            name=self.text[self.end : name_end],
            before=self.text[: link.end()],
            message=_unquoted(self.text[link.end() :].strip()),
            verb=(link["verb"] or ("" if link["said"] else self.verb)).lower(),
            is_marked=bool(link["said"] or link["that"] or link["pause"].strip()),
        )


def _unquoted(message: str) -> str:
    return quoted[1] if (quoted := _QUOTED.fullmatch(message)) else message
