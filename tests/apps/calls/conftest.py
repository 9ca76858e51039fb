import pytest

from commute.apps.calls.contacts import Contacts
from commute.store.database import Database


@pytest.fixture
def contacts(tmp_path):
    return Contacts(Database(tmp_path / "commute.db"))


@pytest.fixture
def save(tmp_path):
    def save(*cards, name="contacts.vcf", encoding="utf-8"):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_bytes("".join(cards).encode(encoding))
        return path

    return save
