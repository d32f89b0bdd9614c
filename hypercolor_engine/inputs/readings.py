"""The values that bindings read: those that callers push, and the host's sensors."""

import asyncio
from collections.abc import Callable, Mapping

from ..model.errors import ConflictError
from .sensors import is_host_label, read_values

UPDATE_S = 0.5
MAX_PUSHED = 4096


class Readings:
    """Calls `on_update` at each push, and twice a second while a showing layer is bound."""

    def __init__(self, on_update: Callable[[], None]) -> None:
        self._on_update = on_update
        self._pushed: dict[str, float] = {}
        self._measured: dict[str, float] = {}
        self._wanted: set[str] = set()
        self._task: asyncio.Task[None] | None = None

    @property
    def values(self) -> dict[str, float]:
        return self._measured | self._pushed

    def push(self, values: Mapping[str, float | None]) -> None:
        """Set values. None forgets one."""
        pushed = {
            key: value for key, value in {**self._pushed, **values}.items() if value is not None
        }
        if len(pushed) > MAX_PUSHED:
            raise ConflictError(f"at most {MAX_PUSHED} values are kept; set some to null")
        self._pushed = pushed
        if self._wanted & values.keys():
            self._on_update()

    def follow(self, wanted: set[str]) -> None:
        self._wanted = wanted
        if wanted and self._task is None:
            self._task = asyncio.create_task(self._update())
        elif self._task and not wanted:
            self._task.cancel()
            self._task, self._measured = None, {}

    async def _update(self) -> None:
        while True:
            if labels := [key for key in self._wanted - self._pushed.keys() if is_host_label(key)]:
                self._measured = await asyncio.to_thread(read_values, labels)
                self._on_update()
                await asyncio.sleep(UPDATE_S)
            else:
                await asyncio.sleep(UPDATE_S)
                self._on_update()
