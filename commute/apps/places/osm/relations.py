"""Bus and rail lines and turn restrictions, which are read before the ways that they name."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from commute.apps.places.atlas.records import Line, Service
from commute.apps.places.osm.junctions import Restriction

Member = tuple[str, int, str]  # "n" or "w", its number, its role

_SERVICES: dict[str, Service] = {
    "bus": "bus", "trolleybus": "bus", "coach": "bus", "railway": "railway", "train": "train",
    "subway": "train", "tram": "train", "light_rail": "train", "monorail": "train",
}  # fmt: skip
_ARROW = re.compile(" ?(?:=>|→|->) ?")


@dataclass
class Relations:
    lines: list[Line] = field(default_factory=list)
    lines_on: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))  # by way
    restrictions: list[Restriction] = field(default_factory=list)
    _numbers: dict[tuple[str, ...], int] = field(default_factory=dict)

    def add(self, tags: Mapping[str, str], members: Sequence[Member]) -> None:
        if tags.get("type") == "route" and (service := _SERVICES.get(tags.get("route", ""))):
            self._add_line(service, tags, members)
        elif "motorcar" not in tags.get("except", ""):
            rule = tags.get("restriction:motorcar") or tags.get("restriction", "")
            self._add_restriction(rule, members)

    def _add_line(
        self, service: Service, tags: Mapping[str, str], members: Sequence[Member]
    ) -> None:
        ends = [tags[key] for key in ("from", "to") if key in tags]
        name = tags.get("name", "")
        if len(ends) < 2:  # they are often only in the name: "Valley Line: Top => Bottom"
            ends = _ARROW.split(name.rpartition(": ")[2])
        is_numbered = service == "bus" or tags["route"] not in ("train", "railway")
        if is_numbered or not name:
            name = tags.get("ref", name)
        elif len(ends) == 2:
            name = " to ".join(ends)
        if not name:
            return
        line = Line(service, name, " to ".join(ends) * (len(ends) == 2), tags.get("charge", ""))
        same = (service, *([name] if is_numbered or len(ends) < 2 else sorted(ends)))
        number = self._numbers.setdefault(same, len(self.lines))
        if number == len(self.lines):
            self.lines.append(line)
        elif not self.lines[number].ends:
            self.lines[number] = replace(self.lines[number], ends=line.ends)
        for kind, way, role in members:
            if kind == "w" and not role.startswith("platform"):
                self.lines_on[way].add(number)

    def _add_restriction(self, rule: str, members: Sequence[Member]) -> None:
        def having(kind: str, role: str) -> list[int]:
            return [number for k, number, r in members if (k, r) == (kind, role)]

        node, roads = next(iter(having("n", "via")), None), frozenset(having("w", "via"))
        is_standing = rule.startswith(("no_", "only_")) and not rule.endswith("_on_red")
        if is_standing and (node is not None or roads):
            self.restrictions += [
                Restriction(rule.startswith("only_"), start, node, roads, end)
                for start in having("w", "from")
                for end in having("w", "to")
            ]
