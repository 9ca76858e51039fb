"""The sample contacts: invented people, with numbers from the range that is kept for fiction."""

from pathlib import Path

from commute.apps.calls.contacts import Contacts
from commute.store.database import Database
from commute.store.home import Home

CARDS = Path(__file__).with_name("demo.vcf")

SAMPLE_REQUESTS = ("Call Mum", "Ring Anna Lee at work", "Call my wife", "Dial 555 0123")


def install(home: Home) -> None:
    Contacts(Database(home.database)).add([CARDS])
