"""Carries out the dialog's effects on the music library and the player."""

import os
import random
from typing import assert_never

from commute.apps.music.library import Library, Track
from commute.devices.feed import Send
from commute.devices.player import Playback, Player
from commute.devices.playlist import Playable
from commute.devices.sound import Stereo
from commute.model import effects
from commute.model.errors import CommuteError
from commute.model.events import Failed, Started
from commute.model.result import Choice
from commute.runtime.workers import Worker, explain

_LONGEST_QUEUE = 1000
_LONGEST_ADDED_TO = 2 * _LONGEST_QUEUE
_MIX_RUNS, _MIX_RUN = 40, 5  # a mix is drawn in short runs, each of which is one query


class Jukebox:
    def __init__(self, library: Library, player: Player, send: Send, writer: Worker) -> None:
        self._library = library
        self._player = player
        self._send = send
        self._writer = writer
        self._worker = Worker("music")
        self._replaced: tuple[int, Playback] | None = None  # by the last Start, with its turn
        self._held = False

    def read(self) -> Stereo | None:
        """The next block of music, for the speaker's thread."""
        return None if self._held else self._player.read()

    def carry_out(self, effect: effects.MusicEffect) -> None:
        match effect:
            case effects.Hold(held):
                self._held = held
            case effects.Start():
                self._worker.submit(lambda: self._start(effect))
            case effects.Undo(turn):
                self._worker.submit(lambda: self._undo(turn))
            case effects.Record(key, outcome):
                self._writer.submit(lambda: self._library.record(key, outcome))
            case effects.SetPaused(paused):
                self._player.set_paused(paused)
            case effects.Skip(tracks):
                self._player.skip(tracks)
            case effects.Seek(seconds, relative):
                self._player.seek(seconds, relative)
            case effects.SetShuffle(shuffle):
                self._player.set_shuffle(shuffle)
            case effects.SetRepeat(repeat):
                self._player.set_repeat(repeat)
            case _:
                assert_never(effect)

    def close(self) -> None:
        self._worker.close()

    def _start(self, order: effects.Start) -> None:
        try:
            tracks = self._queue_for(order.choice, order.shuffle)
        except Exception as error:
            self._send(Failed(order.turn, explain(error)))
            return
        before = self._player.playback
        if order.queued and len(before.playlist.tracks) + len(tracks) > _LONGEST_ADDED_TO:
            self._send(Failed(order.turn, "The queue is full"))
            return
        self._replaced = order.turn, before
        playlist = before.playlist.of(tracks, order.shuffle)
        if order.queued:
            self._player.play_next(playlist)
        else:
            self._player.load(Playback(playlist))
        self._send(Started(order.turn, order.choice, order.queued))

    def _undo(self, turn: int) -> None:
        if self._replaced and self._replaced[0] == turn:
            self._player.restore(self._replaced[1])

    def _queue_for(self, choice: Choice | None, shuffle: bool) -> tuple[Playable, ...]:
        tracks = self._library.tracks(choice.key, choice.version) if choice else self._mix()
        filed = [track for track in tracks if track.path]
        if shuffle and len(filed) > _LONGEST_QUEUE:
            random.shuffle(filed)
        at_hand = [t for t in filed[:_LONGEST_QUEUE] if os.access(str(t.path), os.R_OK)]
        if at_hand:
            return tuple(map(_playable, at_hand))
        name = choice.name if choice else "Your music"
        if filed and self._library.missing_drives():
            raise CommuteError(f"{name} is on a drive that is not connected")
        if filed:
            raise CommuteError(f"{name} has been moved or deleted")
        if tracks:
            raise CommuteError(f"{name} is in the catalogue, but has no audio file")
        raise CommuteError(f"{name} has left the library" if choice else "There is no music yet")

    def _mix(self) -> list[Track]:
        starts = range(0, self._library.count("track"), _MIX_RUN)
        choices = self._library.frequent(_MIX_RUN)
        for start in random.sample(starts, min(len(starts), _MIX_RUNS)):
            choices += self._library.browse("track", start, _MIX_RUN)
        return list({t.key: t for c in choices for t in self._library.tracks(c.key)}.values())


def _playable(track: Track) -> Playable:
    return Playable(
        *(track.key, track.title, track.artist, track.album, str(track.path)),
        *(track.duration_s, track.gain_db),
    )
