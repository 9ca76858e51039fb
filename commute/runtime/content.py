"""Carries out what the dialog asks of the apps' content: lists, pictures and places."""

from typing import assert_never

from commute.devices.feed import Send
from commute.devices.player import Player
from commute.model import effects
from commute.model.errors import CommuteError
from commute.model.events import Listed, Navigated, Noticed, Pictured
from commute.model.listing import Listing
from commute.model.map import Navigate, SavePlace
from commute.model.result import Choice
from commute.runtime import shelves
from commute.runtime.assistant import Assistant
from commute.runtime.workers import Worker

PICTURE_HEIGHT = 1800  # pixels: a third of it fills a wide screen


class Content:
    def __init__(self, assistant: Assistant, player: Player, send: Send) -> None:
        self._assistant = assistant
        self._player = player
        self._send = send
        self._worker = Worker("content", lambda reason: send(Noticed(reason)))

    def carry_out(self, effect: effects.ContentEffect) -> None:
        match effect:
            case effects.Fetch():
                self._worker.submit(lambda: self._fetch(effect))
            case effects.FetchPicture(key):
                self._worker.submit(lambda: self._picture(key))
            case Navigate():
                self._send(Navigated(effect.address))
                self._worker.submit(lambda: self._navigate(effect))
            case SavePlace():
                self._worker.submit(lambda: self._assistant.places.carry_out(effect))
            case _:
                assert_never(effect)

    def close(self) -> None:
        self._worker.close()

    def _fetch(self, order: effects.Fetch) -> None:
        try:
            if order.source == "queue":
                ahead = self._player.playback.playlist.ahead()
                queue = [Choice(track.key, "track", track.title, track.artist) for track in ahead]
                listing = shelves.window(queue, order.start)
            elif order.source == "contacts":
                listing = shelves.people(self._assistant.contacts, order)
            else:
                listing = shelves.fetch(self._assistant.library, order)
        except CommuteError as error:
            listing = Listing()
            self._send(Noticed(str(error)))
        self._send(Listed(order.ticket, listing))

    def _picture(self, key: str) -> None:
        if path := self._assistant.manual.page_image(key, PICTURE_HEIGHT):
            self._send(Pictured(key, str(path)))

    def _navigate(self, order: Navigate) -> None:
        if not self._assistant.places.carry_out(order):
            self._send(Noticed("Sent to socket clients only: places.navigator is not set"))
