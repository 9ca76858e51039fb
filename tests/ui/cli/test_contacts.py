from tests.apps.calls.cards import card
from tests.ui.cli.test_commands import commute


def test_add_list_and_remove(tmp_path):
    (cards := tmp_path / "a.vcf").write_text(card("[b]Ann Lee", "TEL;CELL:555-0100") + card("Bob"))
    (table := tmp_path / "b.csv").write_text("Name,Phone")
    home = "--home", tmp_path / "home"

    added = commute(*home, "add", "contacts", cards, table)
    assert added.stdout == "Cards: 2 read. Contacts: 2, 1 with no number to call.\n"
    assert added.returncode and "b.csv: it holds no vCard" in added.stderr

    listed = commute(*home, "list", "contacts").stdout.splitlines()
    assert listed[:3] == ["[b]Ann Lee: mobile 555-0100", "Bob: no number", f"Cards from {cards}: 2"]
    assert (
        commute(*home, "remove", "contacts", cards).stdout == "Cards: 2 forgotten. Contacts: 0.\n"
    )
