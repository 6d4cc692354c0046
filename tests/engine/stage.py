"""Sets up one conversation and runs the engine on it."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.clock import SimulatedClock
from stagedoor.domain.conversation import Message
from stagedoor.domain.creator import Creator
from stagedoor.domain.snapshot import Allowance, FanProfile, Request, Snapshot
from stagedoor.engine.decide import decide
from stagedoor.engine.surroundings import Surroundings

NOW = datetime(2027, 3, 10, 12, 0, tzinfo=UTC)
PARIS = ZoneInfo("Europe/Paris")

BEACH = CatalogueItem(id="p1", kind="photo", description="Stretching on the beach at sunrise", file="1.jpg")
DOG = CatalogueItem(id="p2", kind="photo", description="Biscuit the dog asleep on the sofa", file="2.jpg")
MEALS = CatalogueItem(id="m1", kind="paid", description="A month of vegetarian recipes", price=19)
RUNNING = CatalogueItem(id="r1", kind="paid", description="A twelve-week marathon training programme", price=29)
ITEMS = [BEACH, DOG, MEALS, RUNNING]


class Stage:
    """Every agent is scripted and nothing is speculated, until a test says otherwise."""

    def __init__(self, models):
        self.document = {
            "name": "Maya",
            "persona": {"about": "A running coach.", "style": ["Be brief and cheerful."]},
            "agents": models.agents(),
        }
        self.autoreply = {"speculate": False}
        self.fan = FanProfile()
        self.request = Request()
        self.allowance = Allowance()
        self.history = []
        self.hits = []
        self.usual_hour = None
        self.searches = []
        self.reported = []
        self.clock = SimulatedClock(NOW)

    def remember(self, author, text):
        self.history.append(Message(f"old-{len(self.history)}", author, text, NOW - timedelta(hours=1)))

    def stock(self, items=ITEMS, **limits):
        self.document["catalogue"] = ITEMS
        self.allowance = Allowance(items, **limits)

    async def search(self, query, limit, exclude):
        self.searches.append((query, limit, exclude))
        return self.hits

    async def contact_time(self):
        return self.usual_hour

    async def decide(self, *texts, kind="text"):
        unanswered = [Message(f"new-{n}", "fan", text, NOW, kind) for n, text in enumerate(texts)]
        creator = Creator.model_validate(self.document | {"autoreply": self.autoreply})
        snapshot = Snapshot(creator, self.fan, self.history + unanswered, unanswered, self.request, self.allowance)
        surroundings = Surroundings(self.search, self.clock, self.reported.append, contact_time=self.contact_time)
        return await decide(snapshot, surroundings)

    async def outcome(self, *texts, kind="text"):
        return (await self.decide(*texts, kind=kind)).outcome


def steps(decision, name):
    return [step for step in decision.trace if step.name == name]


def intent(value, confidence=90, **more):
    return {"intent": value, "confidence": confidence} | more


def refused(reason):
    return {"valid": False, "reason": reason}


ACCEPTED = {"valid": True}
