"""Piper, as a program: `python -m commute.speech.synthesiser [MODELS]`.

Each line of stdin is answered with a line that gives a size in bytes, and then that much float32
speech at RATE. It runs apart from the unit because espeak-ng has one state for a whole process,
which the search also uses, and so that its memory can be given back.
"""

import json
import sys
from pathlib import Path

from commute.speech.hub import PIPER_VOICES
from commute.store import heap

VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
RATE = 22_050


def main(models: Path | None) -> None:
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(str(PIPER_VOICES.fetch(VOICE, models)), options)
    config = json.loads(PIPER_VOICES.fetch(f"{VOICE}.json", models).read_bytes())
    voice = PiperVoice(session, PiperConfig.from_dict(config))
    the_same_each_time = SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0)
    for line in sys.stdin.buffer:
        chunks = voice.synthesize(line.decode().strip(), the_same_each_time)
        speech = b"".join(chunk.audio_float_array.tobytes() for chunk in chunks)
        sys.stdout.buffer.write(b"%d\n%b" % (len(speech), speech))
        sys.stdout.buffer.flush()
        heap.trim()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
