"""What comes back after a restart. It is written as it changes: the power goes unannounced."""

from dataclasses import astuple, replace

from commute.devices.player import Playback
from commute.devices.playlist import Playable, Playlist
from commute.dialog.state import DEFAULT_VOLUME
from commute.store.database import Database

_VERSION = 1
_POSITION_STEP_S = 5.0  # writing more often would wear a memory card for little gain


class Memory:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._saved = Playback(Playlist())

    def volume(self) -> tuple[int, bool]:
        match self._database.recall("volume"):
            case {"version": 1, "level": int(level), "muted": bool(muted)}:
                return level, muted
        return DEFAULT_VOLUME, False

    def playback(self) -> Playback:
        match self._database.recall("queue"), self._database.recall("position"):
            case {"version": 1} as queue, {"version": 1} as at:
                tracks = tuple(Playable(*fields) for fields in queue["tracks"])
                order = tuple(queue["order"])
                playlist = Playlist(tracks, order, at["index"], at["shuffle"], at["repeat"])
                self._saved = Playback(playlist, at["seconds"], at["paused"])
        return self._saved

    def keep_volume(self, level: int, muted: bool) -> None:
        if (level, muted) != self.volume():
            self._remember("volume", level=level, muted=muted)

    def keep_playback(self, playback: Playback, exactly: bool) -> None:
        saved, playlist = self._saved, playback.playlist
        step_s = 0 if exactly or playback.paused else _POSITION_STEP_S
        near = abs(playback.position_s - saved.position_s) < step_s
        if saved == (replace(playback, position_s=saved.position_s) if near else playback):
            return
        with self._database.transaction():
            if (playlist.tracks, playlist.order) != (saved.playlist.tracks, saved.playlist.order):
                tracks = list(map(astuple, playlist.tracks))
                self._remember("queue", tracks=tracks, order=playlist.order)
            self._remember(
                "position",
                index=playlist.index,
                seconds=playback.position_s,
                paused=playback.paused,
                shuffle=playlist.shuffle,
                repeat=playlist.repeat,
            )
        self._saved = playback

    def _remember(self, key: str, **fields: object) -> None:
        self._database.remember(key, {"version": _VERSION, **fields})
