"""First-choice accuracy with and without music playing into the microphone.

    python -m benchmarks.echo HOME DATA [--requests 150] [--ways "whole clip" live music]

HOME holds DATA/music/catalog.tsv. Each spoken request goes through the unit's own mixer, echo
canceller and listener, block by block and faster than real time. The music is synthesised here
and has no words, and the cabin is a linear echo: a real speaker also distorts. Until it is ducked,
the music is as loud at the microphone as the speech is, both taken above 200 Hz.
"""

import argparse
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

import numpy as np
from scipy.signal import butter, fftconvolve, resample_poly, sosfilt

from benchmarks.marking import read_lines, shares
from commute import Assistant
from commute.devices import earcons
from commute.devices.microphone import BLOCK
from commute.devices.mixer import Mixer
from commute.devices.sound import CHANNELS, FRAMES, RATE
from commute.model.audio import SAMPLE_RATE, Audio
from commute.model.context import Context
from commute.model.effects import Listen
from commute.model.events import Understood
from commute.runtime.listener import Listener
from commute.runtime.sound_system import SoundSystem
from commute.speech.decoding import read_audio

BEFORE_S = 6.0  # of music, before the press
AFTER_S = 1.0
NOISE_S = 0.25  # at each end of a clip, which has 0.3 s before the first word and 0.5 s after
RELEASE_S = 0.2  # before the clip's end
LATENCY_S = 0.18  # from the mixer, through both devices' buffers, to the canceller
USUAL_GAIN = 0.25  # of the mixer, at its default volume
ABOVE_200_HZ = butter(4, 200, "highpass", fs=SAMPLE_RATE, output="sos")


def compose(seconds: float, chance: np.random.Generator) -> np.ndarray:
    """Chords, a bass, drums, and a lead with a voice's vibrato and harmonics."""
    beat = np.arange(round(RATE * chance.uniform(0.35, 0.6))) / RATE
    root = chance.uniform(100, 160)

    def note(hertz: float, decay_s: float, vibrato: float = 0.0) -> np.ndarray:
        phase = hertz * (beat + vibrato * np.sin(2 * np.pi * 5.5 * beat))
        overtones = sum(np.sin(2 * np.pi * n * phase) / n for n in range(1, 9))
        return overtones * np.exp(-beat / decay_s) * np.minimum(beat / 0.01, 1)

    beats = []
    for count in range(int(seconds / beat[-1]) + 1):
        tonic = root * 2 ** ((0, 7, 9, 5)[count // 4 % 4] / 12)
        chord = sum(note(tonic * 2 ** (step / 12), 0.5) for step in (0, 4, 7))
        lead = note(2 * root * 2 ** (chance.choice((0, 2, 4, 7, 9, 12)) / 12), 2, vibrato=0.0005)
        drum = chance.normal(size=len(beat)) * np.exp(-beat / (0.02, 0.08)[count % 2])
        beats.append(0.4 * chord + 0.6 * note(tonic / 2, 0.3) + 0.8 * lead + drum)
    music = np.concatenate(beats)
    return (music / np.abs(music).max()).astype(np.float32)


def at_microphone(played: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    decay = np.exp(-np.arange(1600) / 160)  # 70 ms to fall by 60 dB
    cabin = np.concatenate(
        [np.zeros(round(LATENCY_S * SAMPLE_RATE)), [1], 0.1 * decay * chance.normal(size=1600)]
    )
    sound = resample_poly(played, SAMPLE_RATE, RATE, axis=1)
    return fftconvolve(sound, cabin[None])[:, : sound.shape[1]]


def power(sound: np.ndarray) -> float:
    return float(np.mean(sosfilt(ABOVE_200_HZ, sound) ** 2))


def prolong(noise: Audio, seconds: float) -> Audio:
    """Noise that follows on from the end of `noise`."""
    return np.resize(np.concatenate([noise[::-1], noise]), round(seconds * SAMPLE_RATE))


def capture(clip: Audio, seed: int, with_music: bool, cancel_echo: bool = True) -> Audio:
    """What the recogniser is given for a clip that is spoken while the button is held."""
    chance = np.random.default_rng(seed)
    edge = round(NOISE_S * SAMPLE_RATE)
    before = prolong(clip[edge::-1], BEFORE_S)[::-1]
    cabin = np.concatenate([before, clip, prolong(clip[-edge:], AFTER_S)])
    count, press = len(cabin) // BLOCK, len(before) // BLOCK
    release = (len(before) + len(clip) - round(RELEASE_S * SAMPLE_RATE)) // BLOCK
    music = compose(len(cabin) / SAMPLE_RATE, chance)[: count * FRAMES]
    blocks = np.repeat(music, CHANNELS).reshape(count, FRAMES, CHANNELS)

    def play(mixer: Mixer, number: int) -> None:
        if number == press:
            mixer.ducked = True
            mixer.add(earcons.sound("listening"))

    def source() -> Callable[[], np.ndarray | None]:
        return iter(blocks).__next__ if with_music else lambda: None

    # What the speaker plays does not depend on what is heard, so its echo can be made first.
    mixer, played = Mixer(source()), []
    for number in range(count):
        play(mixer, number)
        played.append(mixer.render()[:, 0])
    echo, unducked = at_microphone(np.stack([np.concatenate(played), music * USUAL_GAIN]), chance)
    speech = max(power(clip[edge : -2 * edge]) - power(clip[:edge]), power(clip) / 3)
    echo *= np.sqrt(speech / power(unducked))
    heard = (cabin[: len(echo)] + echo).astype(np.float32).reshape(count, BLOCK)

    def keep(audio: Audio, _: Context) -> Future:
        """Of the listener's guesses, only the one that it settles on need be recognised."""
        kept: Future = Future()
        kept.set_result(audio)
        return kept

    events: list = []
    listener = Listener(keep, events.append)
    sound = SoundSystem(source(), listener.hear, cancel_echo)
    for number in range(count):
        play(sound.mixer, number)
        if number == press:
            listener.listen(Listen(0, Context(), held=True))
        if number == release:
            listener.finish()
        sound.render()
        sound.capture(heard[number])
    return next(event.result for event in events if isinstance(event, Understood))


WAYS: dict[str, Callable[[Audio, int], Audio]] = {
    "whole clip": lambda clip, _: clip,
    "live": lambda clip, seed: capture(clip, seed, with_music=False),
    "music": lambda clip, seed: capture(clip, seed, with_music=True),
    "music, not cancelled": lambda clip, seed: capture(clip, seed, True, cancel_echo=False),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("home", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--requests", type=int, help="only the first so many")
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=["live", "music"])
    arguments = parser.parse_args()

    folder = arguments.data / "music" / "spoken"
    requests = [request for request in read_lines(folder / "requests.jsonl") if request["expect"]]
    requests = requests[: arguments.requests]
    conditions = sorted({request["condition"] for request in requests})
    assistant = Assistant(arguments.home)
    print(f"First choice right, of {len(requests)} requests; synthetic voices and music")
    print(f"{'':22}", *(f"{name:>7}" for name in ("all", *conditions)))
    for way in arguments.ways:
        clips = (read_audio(folder / request["audio"]) for request in requests)
        results = [assistant.ask(WAYS[way](clip, seed)) for seed, clip in enumerate(clips)]
        pairs = list(zip(requests, results, strict=True))
        groups = [pairs, *([p for p in pairs if p[0]["condition"] == c] for c in conditions)]
        firsts = [shares(*zip(*group, strict=True))["first"] for group in groups]
        print(f"{way:22}", *(f"{first:6.1f}%" for first in firsts), flush=True)


if __name__ == "__main__":
    main()
