"""The NASA Task Load Index (Hart and Staveland, 1988), scored raw: the mean of its six scales."""

from dataclasses import dataclass, field
from typing import NamedTuple

NOTCH = 5


class Scale(NamedTuple):
    name: str
    heading: str
    question: str
    low: str = "Very low"
    high: str = "Very high"


SCALES = (
    Scale("mental", "Mental demand", "How mentally demanding was the task?"),
    Scale("physical", "Physical demand", "How physically demanding was the task?"),
    Scale("temporal", "Temporal demand", "How hurried or rushed was the pace of the task?"),
    Scale(
        "performance",
        "Performance",
        "How successful were you in accomplishing what you were asked to do?",
        "Perfect",
        "Failure",
    ),
    Scale(
        "effort", "Effort", "How hard did you have to work to accomplish your level of performance?"
    ),
    Scale(
        "frustration",
        "Frustration",
        "How insecure, discouraged, irritated, stressed and annoyed were you?",
    ),
)


@dataclass
class Questionnaire:
    ratings: dict[str, int] = field(default_factory=dict)
    rating: int = 50  # of the scale that is showing

    @property
    def scale(self) -> Scale | None:
        """None once all have been answered."""
        return next((scale for scale in SCALES if scale.name not in self.ratings), None)

    def press(self, button: str) -> None:
        match button:
            case "up" | "down":
                self.rating = min(100, max(0, self.rating + (NOTCH if button == "up" else -NOTCH)))
            case "select" if self.scale:
                self.ratings[self.scale.name], self.rating = self.rating, 50
            case "cancel" if self.ratings:
                self.rating = self.ratings.popitem()[1]
