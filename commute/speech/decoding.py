"""A recorded request, in any common format, as the samples that the recogniser takes."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer

from commute.model.audio import MAX_SECONDS, SAMPLE_RATE, Audio
from commute.model.errors import CommuteError

# FFmpeg also reads playlists, which would have it open other files and the network.
_FORMATS = "aac,ac3,aiff,amr,asf,au,caf,flac,matroska,mov,mp3,nistsphere,ogg,w64,wav,wv"


def read_audio(source: Path | str | BinaryIO) -> Audio:
    """Decoding stops as soon as a clip proves too long."""
    is_path = isinstance(source, Path | str)
    name = str(source) if is_path else "the audio"
    file = str(Path(source).absolute()) if isinstance(source, Path | str) else source
    if isinstance(file, str) and Path(file).is_fifo():  # opening one can wait for ever
        raise CommuteError(f"Cannot read {name}: it is a pipe, not a file.")
    pieces, length = [np.zeros(0, np.float32)], 0
    try:
        options = {"format_whitelist": _FORMATS}
        with av.open(file, "r", container_options=options, metadata_errors="ignore") as container:
            if not container.streams.audio:
                raise CommuteError(f"Cannot read {name}: it has no sound.")
            for piece in _decode(container):
                pieces.append(piece)
                length += len(piece)
                if length > MAX_SECONDS * SAMPLE_RATE:
                    raise CommuteError(f"Cannot use {name}: it is over {MAX_SECONDS} seconds long.")
    except (av.FFmpegError, OSError, ValueError) as error:
        is_access = isinstance(error, FileNotFoundError | PermissionError | IsADirectoryError)
        why = getattr(error, "strerror", "") if is_access else "it is not audio, or is damaged"
        raise CommuteError(f"Cannot read {name}: {why.lower()}.") from error
    return np.nan_to_num(np.concatenate(pieces)).clip(-1, 1)


def _decode(container: InputContainer) -> Iterator[Audio]:
    """Channels are averaged here, since FFmpeg's own mix makes a stereo clip louder."""
    resampler = av.AudioResampler("flt", rate=SAMPLE_RATE)
    for frame in chain(container.decode(audio=0), [None]):
        for resampled in resampler.resample(frame):
            interleaved = resampled.to_ndarray().reshape(resampled.samples, -1)
            yield interleaved.mean(axis=1, dtype=np.float32)
