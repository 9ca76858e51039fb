"""One track, decoded a little ahead on a thread of its own, so that a slow drive is not heard."""

import queue
import threading
from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np

from commute.devices.playlist import Playable
from commute.devices.sound import CHANNELS, RATE, Stereo, amplitude, silence

_CHUNK = RATE // 5
_CHUNKS_AHEAD = 10
_MAX_GAIN_DB = 6.0  # more would clip, and a wrong tag could deafen
_DRIVE_RETRY_S = 1.0


class Deck:
    def __init__(self, track: Playable, start_s: float, replay_gain: bool) -> None:
        self.track = track
        self._gain = amplitude(min(track.gain_db, _MAX_GAIN_DB)) if replay_gain else 1.0
        self.position_s = start_s
        self.ended = False  # every sample has been read
        self.failed = False
        self.stranded = False  # its folder has gone, as with a drive; it goes on when that is back
        self._chunks: queue.Queue[Stereo | None] = queue.Queue(_CHUNKS_AHEAD)
        self._rest = silence(0)
        self._closed = threading.Event()
        self._decoder = threading.Thread(target=self._fill, args=(start_s,), daemon=True)
        self._decoder.start()

    def read(self, frames: int) -> Stereo:
        """Up to `frames`, without waiting."""
        while len(self._rest) < frames and not self.ended and not self._chunks.empty():
            chunk = self._chunks.get()
            if chunk is None:
                self.ended = True
            else:
                self._rest = np.concatenate([self._rest, chunk]) if len(self._rest) else chunk
        samples, self._rest = self._rest[:frames], self._rest[frames:]
        self.position_s += len(samples) / RATE
        return samples

    def close(self) -> None:
        self._closed.set()
        while not self._chunks.empty():  # frees the thread, if it is waiting for room
            self._chunks.get()

    def _fill(self, position_s: float) -> None:
        while not self._closed.is_set():
            try:
                for chunk in _decode(self.track.path, position_s):
                    if self._closed.is_set():
                        return
                    self.stranded = False
                    self._chunks.put(chunk * self._gain)
                    position_s += len(chunk) / RATE
                self.failed = not position_s
            except (av.FFmpegError, OSError, IndexError, ValueError):
                self.stranded = not _is_there(Path(self.track.path).parent)
                if self.stranded:
                    self._closed.wait(_DRIVE_RETRY_S)
                    continue
                self.failed = True
            self._chunks.put(None)
            return


def _is_there(folder: Path) -> bool:
    """A mount point is left behind empty."""
    try:
        return any(folder.iterdir())
    except OSError:
        return False


def _decode(path: str, start_s: float) -> Iterator[Stereo]:
    resampler = av.AudioResampler("flt", "stereo", RATE, frame_size=_CHUNK)
    with av.open(f"file:{path}", "r", metadata_errors="ignore") as container:
        stream = container.streams.audio[0]
        first_s = float((stream.start_time or 0) * (stream.time_base or 0))
        if start_s:
            container.seek(round((first_s + start_s) * av.time_base))
        early = None if start_s else 0  # frames by which the seek fell short
        for frame in _frames(container, stream):
            if early is None and frame:
                early = max(0, round((first_s + start_s - (frame.time or 0)) * RATE))
            for resampled in resampler.resample(frame):
                chunk = np.asarray(resampled.to_ndarray(), np.float32).reshape(-1, CHANNELS)
                yield chunk[early:]
                early = max(0, (early or 0) - len(chunk))


def _frames(
    container: av.container.InputContainer, stream: av.AudioStream
) -> Iterator[av.AudioFrame | None]:
    """Ends with None, which flushes a resampler. A damaged packet is a glitch, not the end."""
    for packet in container.demux(stream):
        try:
            yield from stream.decode(packet)
        except av.InvalidDataError:
            continue
    yield None
