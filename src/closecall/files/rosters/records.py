"""One JSON object from an app, read without trusting its shape or the case of its keys."""

from typing import Any, NamedTuple

from closecall.files.rosters import figures
from closecall.files.rosters.reading import check_length
from closecall.rules.values import Refusal


class Record(NamedTuple):
    """The keys of `fields` are in lower case, with no underscores. `where` is for messages."""

    fields: dict[str, Any]
    where: str

    def get(self, path: str) -> Any:
        """The value at a path such as "stats.speed.value", or None."""
        value: Any = self.fields
        for key in path.lower().split("."):
            if not isinstance(value, dict):
                # A bare number stands for {"value": number}.
                return value if key == "value" else None
            value = value.get(key)
        return value

    def number(self, path: str) -> int | None:
        return figures.number(self.get(path), f"{self.where}, {path}")

    def word(self, path: str) -> str:
        value = self.get(path)
        return str(value).strip().lower() if isinstance(value, str | int) else ""

    def is_on(self, path: str) -> bool:
        return self.word(path) in ("true", "1", "yes")

    def is_off(self, path: str) -> bool:
        return self.word(path) in ("false", "0", "no")

    def listed(self, path: str) -> list[Any]:
        value = self.get(path)
        if figures.is_blank(value):
            return []
        if not isinstance(value, list):
            raise Refusal(f"{self.where}: {path} should be a list. Export the file again.")
        check_length(len(value))
        return value

    def records(self, path: str) -> list["Record"]:
        return [Record(item, self.where) for item in self.listed(path) if isinstance(item, dict)]
