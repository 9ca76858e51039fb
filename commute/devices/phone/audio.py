"""A call's sound, between the phone and the cabin, inside PulseAudio or PipeWire.

PulseAudio shows a phone as a source and a sink, which loopbacks join to the cabin. PipeWire shows
it as two streams. Either way there is one stream to the speaker, and one from the microphone.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from commute.model.errors import CommuteError
from commute.store.settings import Calls

_LOOPBACK = "module-loopback"
_NOWHERE = 0xFFFFFFFF  # the device of a stream that has none yet
_OURS = "media.role=phone application.id=commute"
_GATEWAYS = ("handsfree_audio_gateway", "headset_audio_gateway", "headset-audio-gateway")


class CallAudio:
    def __init__(self, address: str, settings: Calls) -> None:
        self._address = address
        self._settings = settings

    def route(self, volume: int, muted: bool) -> bool:
        level = (volume / 100) ** (2 / 3)  # the mixer squares a volume, and the server cubes it
        with _server() as server:
            microphone, speaker = self._cabin(server)
            sources, sinks = self._devices(server)
            heard, spoken = self._streams(server, sources, sinks)
            if sources and not heard:
                _join(server, sources[0], speaker, "source")
            if sinks and not spoken:
                _join(server, microphone, sinks[0], "sink")
            if not (heard and spoken):
                heard, spoken = self._streams(server, sources, sinks)
            for stream in spoken:
                if stream.mute != muted:
                    server.source_output_mute(stream.index, muted)
                _move(server.source_output_move, stream.index, stream.source, microphone.index)
            for stream in heard:
                if abs(stream.volume.value_flat - level) > 0.005:
                    server.volume_set_all_chans(stream, level)
                _move(server.sink_input_move, stream.index, stream.sink, speaker.index)
            # PulseAudio suspends the phone's devices while the phone keeps the sound to itself.
            withheld = any(device.state == "suspended" for device in (*sources, *sinks))
            return bool(heard and spoken) and not withheld

    def unroute(self) -> None:
        """The server would remember a mute, and apply it to the next call of any program."""
        with _server() as server:
            for stream in self._streams(server, *self._devices(server))[1]:
                server.source_output_mute(stream.index, False)
            for module in server.module_list():
                if module.name == _LOOPBACK and _OURS in (module.argument or ""):
                    server.module_unload(module.index)

    def describe(self) -> str:
        """The cabin's two devices, if the server has them and knows the phone."""
        with _server() as server:
            microphone, speaker = self._cabin(server)
            parts = (*server.card_list(), *server.sink_list(), *server.sink_input_list())
            if not any(map(self._is_the_phones, parts)):
                raise CommuteError("The sound server does not see the phone")
            return f"from {microphone.description}, to {speaker.description}."

    def _cabin(self, server: Any) -> tuple[Any, Any]:
        info, settings = server.server_info(), self._settings
        sources = [each for each in server.source_list() if not self._is_the_phones(each)]
        sinks = [each for each in server.sink_list() if not self._is_the_phones(each)]
        if not settings.microphone.endswith(".monitor"):  # a monitor would send the caller back
            sources = [each for each in sources if not each.monitor_of_sink_name]
        return (
            _choose("microphone", sources, settings.microphone, info.default_source_name),
            _choose("speaker", sinks, settings.speaker, info.default_sink_name),
        )

    def _devices(self, server: Any) -> tuple[list[Any], list[Any]]:
        """The phone's sources and sinks."""
        sources = [each for each in server.source_list() if not each.monitor_of_sink_name]
        sinks = server.sink_list()
        return [*filter(self._carries_calls, sources)], [*filter(self._carries_calls, sinks)]

    def _streams(
        self, server: Any, sources: list[Any], sinks: list[Any]
    ) -> tuple[list[Any], list[Any]]:
        """Those that play the other party, and those that record the driver."""
        from_phone, to_phone = ({each.index for each in kind} for kind in (sources, sinks))
        playing, recording = server.sink_input_list(), server.source_output_list()
        loopbacks = {module.index for module in server.module_list() if module.name == _LOOPBACK}
        incoming = loopbacks & {s.owner_module for s in recording if s.source in from_phone}
        outgoing = loopbacks & {s.owner_module for s in playing if s.sink in to_phone}

        def among(streams: list[Any], modules: set[int]) -> list[Any]:
            return [s for s in streams if s.owner_module in modules or self._carries_calls(s)]

        return among(playing, incoming), among(recording, outgoing)

    def _is_the_phones(self, part: Any) -> bool:
        return self._address in map(part.proplist.get, ("device.string", "api.bluez5.address"))

    def _carries_calls(self, part: Any) -> bool:
        profiles = map(part.proplist.get, ("bluetooth.protocol", "api.bluez5.profile"))
        return self._is_the_phones(part) and any(profile in _GATEWAYS for profile in profiles)


def _choose(role: str, devices: list[Any], wanted: str, default: str) -> Any:
    named = [
        each
        for each in devices
        if wanted.casefold() in f"{each.name}\n{each.description}".casefold()
    ]
    if not named:
        raise CommuteError(f"The sound server has no {role} {wanted}".rstrip())
    return max(named, key=lambda each: each.name == (wanted or default))


def _move(move: Callable[[int, int], object], stream: int, now: int, wanted: int) -> None:
    """WirePlumber can miss a move of a new stream, and ignores the same move made again."""
    if now != wanted:
        if now != _NOWHERE:
            move(stream, now)
        move(stream, wanted)


def _join(server: Any, source: Any, sink: Any, phones_end: str) -> None:
    """The loopback goes when the phone's device does, and is not handed to another."""
    server.module_load(
        _LOOPBACK,
        f'source="{source.name}" sink="{sink.name}" {phones_end}_dont_move=true latency_msec=60'
        f' sink_input_properties="{_OURS}" source_output_properties="{_OURS}"',
    )


@contextmanager
def _server() -> Iterator[Any]:
    try:
        import pulsectl  # which loads libpulse
    except OSError as error:
        raise CommuteError("libpulse is not installed") from error
    try:
        with pulsectl.Pulse("commute", connect=False) as server:
            server.connect()  # unlike the constructor, this does not start a server
            yield server
    except (pulsectl.PulseError, pulsectl.PulseDisconnected) as error:
        raise CommuteError("The sound server is not running, or refused") from error
