"""vCards for tests."""


def card(name, *lines, version="3.0"):
    given, _, family = name.partition(" ")
    rows = ["BEGIN:VCARD", f"VERSION:{version}", f"N:{family};{given};;;", f"FN:{name}", *lines]
    return "\r\n".join([*rows, "END:VCARD", ""])
