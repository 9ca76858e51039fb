"""An invented address book, and requests to call people who are in it and people who are not."""

import random
from collections import Counter
from dataclasses import dataclass

from faker import Faker

from commute.apps.calls.card import folded
from commute.apps.calls.sayings import short_forms
from lm.spoken.numbers import one_by_one

SIZE = 2000
ORIGINS = {
    "en_US": 58, "en_GB": 14, "en_IE": 4, "es_MX": 7, "en_IN": 6, "zh_CN": 3, "de_DE": 2,
    "fr_FR": 2, "it_IT": 2, "pl_PL": 2,
}  # fmt: skip
RELATIONS = {
    "Mum": ["mum", "my mother", "mom"], "Dad": ["dad", "my father"], "Wife": ["my wife"],
    "Grandma": ["grandma", "my grandmother"], "Home": ["home"], "Boss": ["my boss"],
}  # fmt: skip
WAYS = {"full": 66, "short": 9, "given": 9, "family": 5, "relation": 7, "company": 4}
CARRIERS = {
    "call {}": 45, "phone {}": 10, "ring {}": 10, "dial {}": 4, "{}": 6, "can you call {}": 4,
    "call {} please": 4, "give {} a call": 3, "get {} on the phone": 2, "I need to talk to {}": 2,
    "I'd like to ring {}": 1, "quickly call {} for me": 1, "try calling {}": 1, "contact {}": 1,
}  # fmt: skip
LABELS = {
    "mobile": ["{} on the mobile", "{} on her cell", "{}'s mobile"],
    "home": ["{} at home", "{}'s home number"],
    "work": ["{} at work", "{} at the office"],
}


@dataclass(frozen=True)
class Person:
    given: str
    family: str = ""
    company: str = ""
    labels: tuple[str, ...] = ("mobile",)

    @property
    def name(self) -> str:
        return f"{self.given} {self.family}".strip()


class Author:
    def __init__(self, seed: int, also: tuple[str, ...] = ()) -> None:
        """The book has SIZE people, all differently named, with those of `also` among them."""
        self.random = random.Random(seed)
        self._fakers = {origin: Faker(origin) for origin in ORIGINS}
        for faker in self._fakers.values():
            faker.seed_instance(seed)
        known = (Person(*name.split(), labels=("mobile", "home")) for name in (*RELATIONS, *also))
        self.people = {folded(person.name): person for person in known}
        while len(self.people) < SIZE:
            person = self._person()
            self.people.setdefault(folded(person.name), person)
        self._uses = Counter(word for name in self.people for word in name.split())

    def vcards(self) -> str:
        lines = []
        for number, person in enumerate(self.people.values()):
            lines += ["BEGIN:VCARD", "VERSION:3.0", f"FN:{person.name}", f"ORG:{person.company}"]
            lines += [f"N:{person.family};{person.given};;;"]
            for line, label in enumerate(person.labels):
                area, rest = divmod(3 * number + line, 100)
                lines += [
                    f"TEL;TYPE={label.replace('mobile', 'cell')}:{201 + area}-555-01{rest:02}"
                ]
            lines += ["END:VCARD"]
        return "\r\n".join([*lines, ""])

    def present(self) -> dict:
        """A first name or a surname is said alone only if nobody else has it."""
        way = self._pick(WAYS)
        while True:
            person = self.random.choice(list(self.people.values()))
            if way == "relation":
                person = self.people[folded(self.random.choice(list(RELATIONS)))]
            if name := self._name(person, way):
                break
        label = self.random.choice(person.labels) if self.random.random() < 0.25 else ""
        label = "" if way == "company" or name == "home" else label
        name = self.random.choice(LABELS[label]).format(name) if label else name
        said = self._pick(CARRIERS).format(name)
        return {"group": way, "said": said, "name": person.name, "label": label}

    def absent(self) -> dict:
        """Most share a first name or a surname with someone in the book, as real strangers do."""
        while True:
            person = self._person()
            given = folded(person.given)
            if self.random.random() < 0.15 and not self._uses[given]:
                if not any(self._uses[form] for form in short_forms(given)):
                    return self._stranger(person.given)
            elif not any(
                folded(f"{form} {person.family}") in self.people
                for form in (given, *short_forms(given))
            ):
                return self._stranger(person.name)

    def number(self) -> dict:
        digits = self.random.choice(["#######", "##########", "07#########", "1800#######"])
        digits = "".join(str(self.random.randrange(10)) if d == "#" else d for d in digits)
        zero = self.random.choice(["oh", "zero"])
        words = one_by_one(digits, zero)
        groups = (" ".join(group) for group in (words[:-7], words[-7:-4], words[-4:]) if group)
        said = self.random.choice(["call {}", "dial {}", "{}"]).format(", ".join(groups))
        return {"group": "number", "said": said, "name": digits, "label": ""}

    def _stranger(self, name: str) -> dict:
        return {
            "group": "absent",
            "said": self._pick(CARRIERS).format(name),
            "name": "",
            "label": "",
        }

    def _name(self, person: Person, way: str) -> str:
        given = folded(person.given)
        forms = [form for form, usual in short_forms(given).items() if usual]
        shorter = [
            f
            for f in forms
            if len(f) < len(given) and folded(f"{f} {person.family}") not in self.people
        ]
        if way == "relation" or not person.family:
            return self.random.choice(RELATIONS.get(person.name, [""]))
        return {
            "full": person.name,
            "short": shorter and f"{self.random.choice(shorter).capitalize()} {person.family}",
            "given": self._uses[given] == 1 and person.given,
            "family": self._uses[folded(person.family)] == 1 and person.family,
            "company": person.company and f"{person.given} from {person.company}",
        }[way] or ""

    def _person(self) -> Person:
        origin = self._pick(ORIGINS)
        faker = self._fakers[origin]
        if origin == "zh_CN":
            given, family = faker.first_romanized_name(), faker.last_romanized_name()
        else:
            given, family = faker.first_name(), faker.last_name()
        trade = self.random.choice(["Motors", "Dental", "Insurance", "Design", "Plumbing", "Foods"])
        company = f"{self._fakers['en_US'].last_name()} {trade}" * (self.random.random() < 0.15)
        labels = ("mobile", *self.random.sample(["home", "work"], self.random.randrange(3)))
        return Person(given, family, company, labels)

    def _pick(self, weights: dict[str, int]) -> str:
        return self.random.choices(list(weights), list(weights.values()))[0]
