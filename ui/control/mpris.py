"""MPRIS 2, the D-Bus interface by which desktops, `playerctl` and Bluetooth remotes work a player.

https://specifications.freedesktop.org/mpris-spec/latest/
"""

# ruff: noqa: N802 - the names are the specification's
import asyncio
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any
from zlib import crc32

from dbus_fast import DBusError, ErrorType, NameFlag, PropertyAccess, RequestNameReply, Variant
from dbus_fast.aio import MessageBus
from dbus_fast.annotations import (
    DBusBool,
    DBusDict,
    DBusDouble,
    DBusInt64,
    DBusObjectPath,
    DBusSignature,
    DBusStr,
)
from dbus_fast.errors import DBusFastError
from dbus_fast.service import ServiceInterface, dbus_method, dbus_property, dbus_signal

from commute.model.events import Commanded, Input, Pressed, Released, Sought
from commute.model.view import NowPlaying, View
from commute.runtime.unit import Unit

BUS_NAME = "org.mpris.MediaPlayer2.commute"
PATH = "/org/mpris/MediaPlayer2"
MICROSECONDS = 1_000_000
MAX_STEP_S = 2.0  # a longer step between two positions is a seek

_LOOPS = {"off": "None", "all": "Playlist", "one": "Track"}
_SIGNALLED = ("PlaybackStatus", "LoopStatus", "Shuffle", "Metadata", "Volume", "CanSeek")
_Strings = Annotated[list[str], DBusSignature("as")]
_read_only = dbus_property(PropertyAccess.READ)

_log = logging.getLogger(__name__)


async def serve(unit: Unit, bus_address: str) -> None:
    """Runs until it is cancelled. A bus that cannot be reached, or goes away, is only logged."""
    player, soon = Player(unit.send, unit.view), asyncio.get_running_loop().call_soon_threadsafe

    def show(view: View) -> None:
        with suppress(OSError):  # the bus has gone, which the wait below is about to learn
            player.show(view)

    unsubscribe = unit.subscribe(lambda view: soon(show, view))
    player.show(unit.view)
    try:
        bus = await MessageBus(bus_address).connect()
        try:
            bus.export(PATH, Application())
            bus.export(PATH, player)
            if await bus.request_name(BUS_NAME, NameFlag.DO_NOT_QUEUE) == RequestNameReply.EXISTS:
                await bus.request_name(f"{BUS_NAME}.instance{os.getpid()}")
            await bus.wait_for_disconnect()  # type: ignore[no-untyped-call]
        finally:
            bus.disconnect()
    except (OSError, EOFError, DBusFastError) as error:
        _log.info("MPRIS is off: %r", error)
    finally:
        unsubscribe()


def _constant(name: str, kind: object, value: object) -> property:
    def get(self: ServiceInterface) -> object:
        return value

    get.__name__, get.__annotations__["return"] = name, kind  # where dbus-fast reads them
    return _read_only(get)


class Application(ServiceInterface):
    Identity = _constant("Identity", DBusStr, "Commute")
    CanQuit = _constant("CanQuit", DBusBool, False)
    CanRaise = _constant("CanRaise", DBusBool, False)
    HasTrackList = _constant("HasTrackList", DBusBool, False)
    SupportedUriSchemes = _constant("SupportedUriSchemes", _Strings, [])
    SupportedMimeTypes = _constant("SupportedMimeTypes", _Strings, [])

    def __init__(self) -> None:
        super().__init__("org.mpris.MediaPlayer2")


class Player(ServiceInterface):
    CanControl = _constant("CanControl", DBusBool, True)
    CanPlay = _constant("CanPlay", DBusBool, True)
    CanPause = _constant("CanPause", DBusBool, True)
    CanGoNext = _constant("CanGoNext", DBusBool, True)
    CanGoPrevious = _constant("CanGoPrevious", DBusBool, True)
    Rate = _constant("Rate", DBusDouble, 1.0)
    MinimumRate = _constant("MinimumRate", DBusDouble, 1.0)
    MaximumRate = _constant("MaximumRate", DBusDouble, 1.0)

    def __init__(self, send: Callable[[Input], None], view: View) -> None:
        super().__init__("org.mpris.MediaPlayer2.Player")
        self._send = send
        self._view = view

    def show(self, view: View) -> None:
        before, position = self._signalled(), self.Position
        self._view = view
        changed = {
            name: value for name, value in self._signalled().items() if value != before[name]
        }
        if changed:
            self.emit_properties_changed(changed)
        if "Metadata" not in changed and not 0 <= self.Position - position <= MAX_STEP_S * 1e6:
            self.Seeked()

    @dbus_method()
    def Play(self) -> None:
        self._send(Commanded("resume"))

    @dbus_method()
    def Pause(self) -> None:
        self._send(Commanded("pause"))

    @dbus_method()
    def PlayPause(self) -> None:
        self._send(Pressed("play_pause"))
        self._send(Released("play_pause"))

    @dbus_method()
    def Stop(self) -> None:
        self._send(Commanded("pause"))
        self._send(Sought(0.0))

    @dbus_method()
    def Next(self) -> None:
        self._send(Commanded("next"))

    @dbus_method()
    def Previous(self) -> None:
        self._send(Commanded("previous"))

    @dbus_method()
    def Seek(self, offset: DBusInt64) -> None:
        self._send(Commanded("seek", {"seconds": round(offset / MICROSECONDS)}))

    @dbus_method()
    def SetPosition(self, track: DBusObjectPath, position: DBusInt64) -> None:
        playing, seconds = self._view.playing, position / MICROSECONDS
        if playing and track == _track_id(playing) and 0 <= seconds <= playing.duration_s:
            self._send(Sought(seconds))

    @dbus_signal()
    def Seeked(self) -> DBusInt64:
        return int(self.Position)

    @_read_only
    def PlaybackStatus(self) -> DBusStr:
        playing = self._view.playing
        return "Stopped" if playing is None else "Paused" if playing.paused else "Playing"

    @_read_only
    def Position(self) -> DBusInt64:
        return round(self._view.playing.position_s * MICROSECONDS) if self._view.playing else 0

    @_read_only
    def CanSeek(self) -> DBusBool:
        return self._view.playing is not None

    @_read_only
    def Metadata(self) -> DBusDict:
        playing = self._view.playing
        if playing is None:
            return {"mpris:trackid": Variant("o", f"{PATH}/TrackList/NoTrack")}
        return {
            "mpris:trackid": Variant("o", _track_id(playing)),
            "mpris:length": Variant("x", round(playing.duration_s * MICROSECONDS)),
            "xesam:title": Variant("s", _bus_text(playing.title)),
            "xesam:artist": Variant("as", [_bus_text(playing.artist)]),
            "xesam:album": Variant("s", _bus_text(playing.album)),
        }

    @dbus_property()
    def LoopStatus(self) -> DBusStr:
        return _LOOPS[self._view.playing.repeat if self._view.playing else "off"]

    @LoopStatus.setter  # type: ignore[no-redef]
    def LoopStatus(self, status: DBusStr) -> None:
        mode = next((mode for mode, name in _LOOPS.items() if name == status), None)
        if mode is None:
            raise DBusError(ErrorType.INVALID_ARGS, "LoopStatus is None, Track or Playlist.")
        self._send(Commanded("loop", {"mode": mode}))

    @dbus_property()
    def Shuffle(self) -> DBusBool:
        return bool(self._view.playing and self._view.playing.shuffle)

    @Shuffle.setter  # type: ignore[no-redef]
    def Shuffle(self, on: DBusBool) -> None:
        self._send(Commanded("shuffle", {"on": on}))

    @dbus_property()
    def Volume(self) -> DBusDouble:
        return 0.0 if self._view.muted else self._view.volume / 100

    @Volume.setter  # type: ignore[no-redef]
    def Volume(self, volume: DBusDouble) -> None:
        level = round(100 * min(volume, 1.0)) if volume > 0 else 0  # NaN is not above 0 either
        self._send(Commanded("volume", {"level": level}))

    def _signalled(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _SIGNALLED}


def _track_id(playing: NowPlaying) -> str:
    return f"/commute/track/{crc32(ascii((playing.title, playing.artist, playing.album)).encode())}"


def _bus_text(text: str) -> str:
    """The bus hangs up on a string that is not UTF-8 or that holds a NUL."""
    return text.encode(errors="replace").decode().replace("\0", " ")
