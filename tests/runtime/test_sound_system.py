import threading

from commute.runtime.sound_system import SoundSystem
from tests.virtual_audio import wait_for


class CountingSpeaker:
    """Plays a block a millisecond, and knows how many more than that it has been given."""

    ahead = 0

    def play(self, render):
        while True:
            yield False
            self.ahead += len(render()) - 1
            threading.Event().wait(0.001)


def test_stocking_up_gets_ahead_of_the_speaker_only_for_a_moment():
    sound, speaker, stop = (
        SoundSystem(lambda: None, print, False),
        CountingSpeaker(),
        threading.Event(),
    )
    thread = threading.Thread(target=sound.play, args=(speaker, print, stop))
    thread.start()
    try:
        wait_for(lambda: sound.stock_up() or speaker.ahead >= 25)
        wait_for(lambda: speaker.ahead == 0)
    finally:
        stop.set()
        thread.join()
