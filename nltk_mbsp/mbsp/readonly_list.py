"""A list that says what to do instead of changing it."""

from collections.abc import Iterable
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")


class Fixed(list[T]):
    """Compares and prints as a list. Any change raises ``ValueError(advice)``."""

    def __init__(self, items: Iterable[T], advice: str) -> None:
        super().__init__(items)
        self.advice = advice

    def _refuse(self, *args: Any, **options: Any) -> NoReturn:
        raise ValueError(self.advice)

    append = extend = insert = remove = pop = clear = reverse = sort = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return Fixed, (list(self), self.advice)
