"""The one decision rule: act, offer the four, or say that nothing fits."""

from collections.abc import Sequence

from commute.model.result import Choice, Decision

# Act when the chance of being wrong, times its cost, is under the cost of asking.
ACT = 0.8  # the wrong song costs about five glances at a list
OBEY = 0.6  # a wrong pause or skip is undone with one press
OFFER = 0.15  # a list is worth a glance if it holds the answer this often


def decide(choices: Sequence[Choice]) -> Decision:
    if not choices:
        return "reject"
    if choices[0].probability >= ACT:
        return "act"
    return "choose" if sum(choice.probability for choice in choices) >= OFFER else "reject"
