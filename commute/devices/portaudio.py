"""One PyAudio stream, as a program: `portaudio.py record|play DEVICE RATE CHANNELS FRAMES`.

PortAudio lists devices only when it starts, writes to stderr, and can hang or abort when a device
is pulled out. In a process of its own, none of that reaches the unit or its other stream. This
file imports nothing of the project's, so that the process stays small.

Samples are 16-bit. `record` writes blocks to stdout. `play` reads blocks from stdin, and answers
each with one byte once the device has taken it.
"""

import sys

PLAYED = b"."
UNDERRUN = b"!"


def main(mode: str, device: str, rate: int, channels: int, frames: int) -> None:
    import pyaudio

    audio = pyaudio.PyAudio()
    side = "input" if mode == "record" else "output"
    options: dict[str, int] = {side: True}
    if device:
        options[f"{side}_device_index"] = next(
            info["index"]
            for info in map(audio.get_device_info_by_index, range(audio.get_device_count()))
            if device.casefold() in info["name"].casefold() and info[f"max{side.title()}Channels"]
        )
    stream = audio.open(rate, channels, pyaudio.paInt16, frames_per_buffer=frames, **options)

    while mode == "record":
        _answer(stream.read(frames, exception_on_overflow=False))
    while block := sys.stdin.buffer.read(frames * channels * 2):
        try:
            stream.write(block, exception_on_underflow=True)
        except OSError as error:
            if error.errno != pyaudio.paOutputUnderflowed:
                raise
            _answer(UNDERRUN)
        else:
            _answer(PLAYED)


def _answer(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], *map(int, sys.argv[3:]))
