import time

from commute.understand.loading import loading, working_time


def test_the_clock_stands_still_while_loading_however_deep(monkeypatch):
    now = [time.perf_counter()]
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    started = working_time()
    with loading():
        now[0] += 5
        with loading():
            now[0] += 7
    now[0] += 2
    assert round(working_time() - started, 6) == 2
