"""Plays through a playlist without gaps."""

import threading
from dataclasses import dataclass, replace

import numpy as np

from commute.devices.deck import Deck
from commute.devices.feed import Send
from commute.devices.playlist import Playlist
from commute.devices.sound import FRAMES, Stereo, silence
from commute.model.events import FaultChanged, Noticed, PlaybackChanged
from commute.model.view import NowPlaying, Repeat


@dataclass(frozen=True)
class Playback:
    """All that is needed to take up playing again."""

    playlist: Playlist
    position_s: float = 0.0
    paused: bool = False


class Player:
    """Safe from any thread, and never waits for a file. Reports each change, and each second."""

    def __init__(self, send: Send, replay_gain: bool = True) -> None:
        self._replay_gain = replay_gain
        self._send = send
        self._lock = threading.RLock()
        self._playlist = Playlist()
        self._paused = False
        self._deck: Deck | None = None
        self._next_deck: Deck | None = None  # already decoding, so that no gap is heard
        self._failures = 0
        self._stranded = False

    @property
    def playback(self) -> Playback:
        with self._lock:
            position_s = self._deck.position_s if self._deck else 0.0
            return Playback(self._playlist, position_s, self._paused)

    def load(self, playback: Playback) -> None:
        with self._lock:
            self._paused, self._failures = playback.paused, 0
            self._cue(playback.playlist, playback.position_s)

    def play_next(self, tracks: Playlist) -> None:
        with self._lock:
            self._arrange(self._playlist.with_next(tracks))

    def restore(self, playback: Playback) -> None:
        """As `load`, but if its track is the one on the deck, that plays on undisturbed."""
        with self._lock:
            if (
                self._deck
                and playback.playlist.tracks
                and self._deck.track is playback.playlist.current
            ):
                self._arrange(playback.playlist)
            else:
                self.load(playback)

    def set_paused(self, paused: bool) -> None:
        with self._lock:
            self._paused, self._failures = paused, 0
            self._report()

    def skip(self, tracks: int) -> None:
        with self._lock:
            if not self._deck:
                return
            if playlist := self._playlist.skipped(tracks):
                self.load(Playback(playlist))
            else:
                self._send(Noticed("That is the end of the queue"))

    def seek(self, seconds: float, relative: bool = False) -> None:
        with self._lock:
            if self._deck:
                position_s = max(0.0, seconds + (self._deck.position_s if relative else 0))
                self._cue(
                    self._playlist, min(position_s, self._deck.track.duration_s or position_s)
                )

    def set_shuffle(self, shuffle: bool) -> None:
        with self._lock:
            if self._deck and shuffle != self._playlist.shuffle:
                self._arrange(self._playlist.shuffled(shuffle))

    def set_repeat(self, repeat: Repeat) -> None:
        with self._lock:
            self._arrange(replace(self._playlist, repeat=repeat))

    def read(self) -> Stereo | None:
        """The next block, or None when nothing is playing."""
        with self._lock:
            if self._paused or not (deck := self._deck):
                return None
            second = int(deck.position_s)
            block = deck.read(FRAMES)
            if deck.ended and len(block) < FRAMES:
                self._advance(deck)
                if not self._paused:
                    block = np.concatenate([block, self._deck.read(FRAMES - len(block))])
            elif int(deck.position_s) != second:
                self._report()
            self._note_stranded(deck.stranded)
            missing = FRAMES - len(block)
            return np.concatenate([block, silence(missing)]) if missing else block

    def close(self) -> None:
        with self._lock:
            for deck in filter(None, (self._deck, self._next_deck)):
                deck.close()
            self._deck = self._next_deck = None

    def _advance(self, finished: Deck) -> None:
        self._failures = self._failures + 1 if finished.failed else 0
        if finished.failed:
            self._send(Noticed(f"Could not play {finished.track.title}"))
        following = self._playlist.following()
        if following and self._failures < len(following.tracks):
            self._deck, self._next_deck = self._next_deck, None
            self._arrange(following)
        else:
            self.load(Playback(replace(self._playlist, index=0), paused=True))

    def _cue(self, playlist: Playlist, position_s: float) -> None:
        self.close()
        self._note_stranded(False)
        self._deck = (
            Deck(playlist.current, position_s, self._replay_gain) if playlist.tracks else None
        )
        self._arrange(playlist)

    def _arrange(self, playlist: Playlist) -> None:
        """Take a playlist whose current track is the one on the deck."""
        self._playlist = playlist
        if self._next_deck:
            self._next_deck.close()
        following = playlist.following() if playlist.tracks else None
        self._next_deck = Deck(following.current, 0, self._replay_gain) if following else None
        self._report()

    def _note_stranded(self, stranded: bool) -> None:
        if stranded != self._stranded:
            self._stranded = stranded
            self._send(FaultChanged("track", "Waiting for this song's drive" if stranded else ""))

    def _report(self) -> None:
        playlist, playing = self._playlist, None
        if self._deck:
            track = self._deck.track
            playing = NowPlaying(
                *(track.title, track.artist, track.album, self._deck.position_s, track.duration_s),
                *(self._paused, playlist.shuffle, playlist.repeat),
            )
        self._send(PlaybackChanged(playing, playlist.index))
