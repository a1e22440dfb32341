"""The errors of single inputs and records, which do not stop a job."""

import warnings

_MAX_MESSAGE_COUNT = 10


class FilesFailed(ValueError):
    """Some inputs failed, and the others are done. ``errors`` has a message for each path."""

    def __init__(self, errors: dict[str, str]) -> None:
        super().__init__(errors)
        self.errors = errors

    def __str__(self) -> str:
        lines = [
            text
            if text.startswith((f"{path} ", f"{path},", f"{path}:")) or repr(path) in text
            else f"{path}: {text}"
            for path, text in self.errors.items()
        ]
        return "\n".join([f"{len(lines)} inputs failed:"] * (len(lines) > 1) + lines)


class RecordErrors:
    """The errors in one input's records or sentences, and its count of records without text."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._messages: list[str] = []
        self._error_count = 0
        self.missing_text_count = 0

    def add_error(self, line_number: int, message: str) -> None:
        self._error_count += 1
        if self._error_count <= _MAX_MESSAGE_COUNT:
            self._messages.append(f"{self._path}, line {line_number}: {message}")

    def format_errors(self, input_error: str | None = None) -> str | None:
        """Return the first messages and a count of the others, or None if there is no error."""
        lines = list(self._messages)
        if omitted_count := self._error_count - len(lines):
            lines.append(f"{self._path}: {omitted_count:,} more errors")
        return "\n".join(filter(None, [*lines, input_error])) or None

    def warn_about_missing_text(self, field: str | None) -> None:
        if count := self.missing_text_count:
            records = "1 record" if count == 1 else f"{count:,} records"
            message = f"{self._path}: {records} not parsed, because {field!r} is missing or null"
            warnings.warn(message, stacklevel=2)
