"""Small audio files, in any format, made by a real encoder."""

import av
import numpy as np

CODECS = {
    ".mp3": "libmp3lame",
    ".flac": "flac",
    ".ogg": "vorbis",
    ".opus": "libopus",
    ".m4a": "aac",
    ".wma": "wmav2",
    ".wav": "pcm_s16le",
    ".aiff": "pcm_s16be",
}


def write_tone(path, seconds=0.2, rate=48_000, layout="stereo", **tags):
    """440 Hz at half of full scale on every channel. Tags go by FFmpeg's names."""
    path.parent.mkdir(parents=True, exist_ok=True)
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(int(seconds * rate)) / rate)
    channels = np.repeat(tone.astype(np.float32), av.AudioLayout(layout).nb_channels)
    frame = av.AudioFrame.from_ndarray(channels[np.newaxis], format="flt", layout=layout)
    frame.sample_rate, frame.pts = rate, 0
    options = {"write_id3v2": "1"} if path.suffix == ".aiff" else {}
    with av.open(path, "w", container_options=options) as file:
        file.metadata.update(tags)
        codec = CODECS[path.suffix.lower()]
        stream = file.add_stream(codec, rate, {"strict": "experimental"}, layout=layout)
        stream.bit_rate = 128_000
        file.mux(stream.encode(frame) + stream.encode(None))
    return path
