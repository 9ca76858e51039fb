import json
import socket
from contextlib import closing

from commute.devices.gpsd import Gpsd
from commute.model.map import Located


def test_only_a_fix_on_the_earth_gives_a_position():
    reports = [
        {"class": "TPV", "mode": 1, "lat": 1, "lon": 1},
        {"class": "TPV", "mode": 3, "lat": 91, "lon": 1},
        {"class": "TPV", "mode": 3, "lat": float("nan"), "lon": "west"},
        {"class": "TPV", "mode": 2, "lat": 51.5, "lon": -3},
    ]
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        closing(Gpsd(*server.getsockname()).events()) as events,
    ):
        next(events)
        with server.accept()[0] as link:
            link.sendall("".join(json.dumps(report) + "\n" for report in reports).encode())
            assert next(filter(None, events)) == Located(51.5, -3)
