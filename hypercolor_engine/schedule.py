"""The changes that the engine makes by itself: alerts expire, and playlists move on."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Container

from msgspec.structs import replace

from .model import playing
from .model.alerts import Alert
from .model.library import Playlist
from .model.scenes import without
from .model.sound import Sound
from .model.state import Playing, State

_BEAT_POLL_S = 0.02

type Apply = Callable[[Callable[[State], State], float], Awaitable[None]]


def without_expired(state: State) -> State:
    """Drop the alerts that ended while the engine was not running."""
    now = time.time()
    alerts = {key: a for key, a in state.alerts.items() if a.ends_at is None or a.ends_at > now}
    return replace(state, alerts=alerts)


class Schedule:
    """One task for each thing that is due. They wait on the steady clock, not the wall's."""

    def __init__(
        self, apply: Apply, hear: Callable[[], Sound], effects: Callable[[], Container[str]]
    ) -> None:
        self._apply, self._hear, self._effects = apply, hear, effects
        self._expiries: dict[str, tuple[asyncio.Task[None], float]] = {}
        self._turn: tuple[Playing, Playlist] | None = None
        self._player: asyncio.Task[None] | None = None

    @property
    def counts_beats(self) -> bool:
        return bool(self._turn and self._turn[1].beats)

    def remaining_s(self, alert: Alert) -> float | None:
        expiry = self._expiries.get(alert.layer.id)
        return expiry and max(expiry[1] - time.monotonic(), 0)

    def follow(self, state: State) -> None:
        alerts = {alert.layer.id: alert for alert in state.alerts.values()}
        for key in self._expiries.keys() - alerts.keys():
            _stop(self._expiries.pop(key)[0])
        for key, alert in alerts.items():
            if key not in self._expiries and alert.ends_at and alert.duration_s:
                left_s = min(alert.ends_at - time.time(), alert.duration_s)
                task = asyncio.create_task(self._expire(alert, left_s))
                self._expiries[key] = task, time.monotonic() + left_s

        turn = None
        if state.playing and not state.paused:
            turn = (state.playing, state.library.playlists[state.playing.playlist_id])
        if turn != self._turn or (turn and self._turn and turn[0] is not self._turn[0]):
            _stop(self._player)
            self._turn = turn
            self._player = asyncio.create_task(self._move_on(*turn)) if turn else None

    def close(self) -> None:
        for task in (self._player, *(task for task, _ in self._expiries.values())):
            _stop(task)

    async def _expire(self, alert: Alert, after_s: float) -> None:
        await asyncio.sleep(after_s)
        await self._apply(lambda state: replace(state, alerts=without(state.alerts, alert.id)), 0)

    async def _move_on(self, turn: Playing, playlist: Playlist) -> None:
        if playlist.beats:
            await self._count_beats(playlist.beats, playlist.seconds)
        else:
            await asyncio.sleep(playlist.seconds)
        await self._apply(
            lambda state: playing.play(state, playlist, self._effects(), turn),
            playlist.transition_s,
        )

    async def _count_beats(self, beats: int, longest_gap_s: float) -> None:
        """Wait for so many beats, or until none has come for a while."""
        last, heard_at = self._hear().beat_count, time.monotonic()
        while beats > 0 and time.monotonic() - heard_at < longest_gap_s:
            await asyncio.sleep(_BEAT_POLL_S)
            count = self._hear().beat_count
            if count > last:
                beats, heard_at = beats - 1, time.monotonic()
            last = count


def _stop(task: asyncio.Task[None] | None) -> None:
    # A task's own change brings it here, and it must see that change through.
    if task and task is not asyncio.current_task():
        task.cancel()
