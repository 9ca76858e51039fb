"""Which of a person's numbers to call."""

from commute.apps.calls.card import Contact, Number
from commute.model.result import Meaning

# Enough to be found again by "no, at work", and too little to push anyone off a list.
OTHER_LINE = 1e-6


def lines(contact: Contact, labels: tuple[str, ...], textable: bool = False) -> list[Number]:
    """Those with the labels asked for, best first. A text goes to what is or may be a mobile."""
    numbers = [number for number in contact.numbers if set(labels) <= set(number.labels)]
    if labels == ("other",):
        numbers = contact.numbers[1:]
    if textable:
        return [n for n in numbers if "mobile" in n.labels] or [n for n in numbers if not n.labels]
    return sorted(numbers, key=lambda number: bool(labels) and len(number.labels) > len(labels))


def calls_to(
    contact: Contact, probability: float, labels: tuple[str, ...] = (), textable: bool = False
) -> list[Meaning]:
    """The best number, and then the others. If none is what was asked for, the driver is told."""
    name = contact.card.name
    if not contact.numbers:
        return [Meaning("call", probability=probability, answer=f"{name} has no number to call.")]
    fitting = lines(contact, labels, textable)
    question = ""
    if not fitting:
        lacking = " ".join(labels) or "mobile"
        offer = "another" if len(contact.numbers) > 1 else "this one"
        question = f"{name} has no {lacking} number. Use {offer}?"
    best, *others = dict.fromkeys(fitting + contact.numbers)
    label = next((label for label in labels if label in best.labels), "")
    each = probability * (OTHER_LINE if fitting or textable else 1 / (len(others) + 2))
    first = contact.choice(best, label), probability - each * len(others)
    offers = first, *((contact.choice(number), each) for number in others)
    return [Meaning("call", choice, probability=p, question=question) for choice, p in offers]
