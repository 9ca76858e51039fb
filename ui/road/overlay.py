"""The words and lights in front of the road, as the head unit's plain shapes."""

from collections.abc import Sequence

from simulator.drive import Sight
from simulator.plan import Step
from simulator.protocol import Protocol
from simulator.workload import NOTCH, SCALES, Questionnaire, Scale
from ui.screen.scene import Box, Panel, Shape, Text
from ui.screen.theme import NIGHT

HEIGHT = 720  # of the window, in the units of these shapes

_LIGHT = (255, 32, 24)
_DRIVING = {
    "lane_change": "The car holds its speed. Change lane as soon as you can read each sign.",
    "following": "Stay in the middle lane, and keep the same distance from the car ahead.",
    "external": "Drive as the experimenter has told you.",
    "standing": "There is no driving.",
}


def driving(sight: Sight, screen: Box) -> list[Shape]:
    shapes: list[Shape] = []
    if sight.instruction:
        width = min(screen.width - 48, 64 + 16.5 * len(sight.instruction))
        banner = Box(0, 36, screen.width, 84).centred(width, 84)
        words = Text(banner.inset(20), sight.instruction, 30, NIGHT.text, "centre", lines=2)
        shapes += Panel(banner, NIGHT.surface), words
    if sight.pose:
        dial = screen.cut_bottom(64)[0].centred(200, 64)
        speed = f"{3.6 * sight.pose.speed_mps:.0f} km/h"
        shapes.append(Text(dial, speed, 30, NIGHT.text, "centre", bold=True))
    if sight.lit:
        shapes.append(Panel(Box(screen.width * 0.27, HEIGHT * 0.25, 36, 36), _LIGHT, 18))
    return shapes


def briefing(protocol: Protocol, step: Step, steps: int, screen: Box) -> list[Shape]:
    """It never names the condition, which would tell the participant what is expected."""
    lines = [_DRIVING[protocol.driving.task]]
    if step.condition:
        how = "Press talk and speak" if step.condition.voice else "Use the screen or the buttons"
        lines.append(f"Tasks will appear at the top. {how} to do each one.")
    if protocol.detection:
        lines.append("Whenever the red light comes on, press the response button.")
    if step.kind == "workload":
        lines = ["Six questions about what you have just done."]
    title = {"practice": "Practice", "workload": "How was that?"}.get(step.kind, "Next drive")
    return card(title, lines, f"Step {step.number} of {steps}  ·  Press select to begin", screen)


def card(title: str, lines: Sequence[str], footer: str, screen: Box) -> list[Shape]:
    whole = screen.centred(min(screen.width - 48, 940), 200 + 48 * len(lines))
    head, rest = whole.inset(48, 32).cut_top(72)
    foot, body = rest.cut_bottom(48)
    rows = body.inset(0, 8).rows(len(lines)) if lines else []
    return [
        Panel(whole, NIGHT.surface),
        Text(head, title, 40, NIGHT.text, bold=True),
        *(Text(row, line, 23, NIGHT.text, lines=2) for row, line in zip(rows, lines, strict=True)),
        Text(foot, footer, 22, NIGHT.accent),
    ]


def question(form: Questionnaire, scale: Scale, screen: Box) -> list[Shape]:
    footer = (
        f"{len(form.ratings) + 1} of {len(SCALES)}  ·  Up and down move the mark; select takes it"
    )
    shapes = card(scale.heading, [scale.question, "", ""], footer, screen)
    ruler = shapes[0].box.inset(56).cut_bottom(156)[0].cut_top(40)[0]
    for rating in range(0, 101, NOTCH):
        x, chosen = ruler.x + ruler.width * rating / 100, rating == form.rating
        size = (14, 44) if chosen else (3, 32 if rating % 50 == 0 else 18)
        notch = Box(x, ruler.y, 0, ruler.height).centred(*size)
        shapes.append(Panel(notch, NIGHT.accent if chosen else NIGHT.muted, 7 * chosen))
    ends = Box(ruler.x - 8, ruler.bottom + 4, ruler.width + 16, 32)
    low, high = (
        Text(ends, scale.low, 20, NIGHT.muted),
        Text(ends, scale.high, 20, NIGHT.muted, "right"),
    )
    return [*shapes, low, high]
