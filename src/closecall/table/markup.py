"""How chat and forums mark text up, and how users' words are kept from doing so."""

import re
from collections.abc import Callable
from typing import NamedTuple

_UNSEEN = "\u200b"  # a space with no width: it breaks a mention or a tag, and reads as nothing
_TURNS_TEXT = re.compile("[\u202a-\u202e\u2066-\u2069]")
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>]|^[#+=-]|:(?=//)|&(?=#?\w+;)")


def clip(text: str, most: int) -> str:
    """One line, so that it can't pass for a line of ours, of at most so many characters."""
    line = " ".join(_TURNS_TEXT.sub("", text).split())
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"


def _inert(text: str) -> str:
    return clip(text, len(text)).replace("@", f"@{_UNSEEN}")


def escape_markdown(text: str) -> str:
    escaped = _MARKDOWN.sub(r"\\\g<0>", _inert(text))
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", escaped)


def escape_bbcode(text: str) -> str:
    """Forums share no way to escape a tag, so each is broken instead. [+] and [-] are not tags."""
    return re.sub(r"\[(?![+-]\])", f"[{_UNSEEN}", _inert(text))


class Markup(NamedTuple):
    """`bold`, `quote` and `fixed` are format strings."""

    escape: Callable[[str], str]
    bold: str
    quote: str
    fixed: str
    line_break: str


CHAT = Markup(escape_markdown, "**{}**", "> {}", "`{}`", "\n")
# Outside chat, lines run together unless they end in two spaces, and a quote runs to a blank line.
MARKDOWN = CHAT._replace(quote="> {}\n", line_break="  \n")
BBCODE = Markup(escape_bbcode, "[b]{}[/b]", "[quote]{}[/quote]", "{}", "\n")
