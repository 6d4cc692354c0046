"""What a rehearsal reports. Its JSON is these."""

from pydantic import BaseModel, computed_field

from stagedoor.operations.views import DraftView, JobView, MessageView


class Miss(BaseModel):
    expectation: str
    """A key of `expect`, or `run` when a model or a job failed."""
    message: str


class StepResult(BaseModel):
    number: int
    said: list[str]
    sent: list[MessageView]
    drafts: list[DraftView]
    jobs: list[JobView]
    reason: str | None
    """Why the step ended as it did."""
    misses: list[Miss]


class SceneResult(BaseModel):
    name: str
    steps: list[StepResult] = []
    outage: bool = False
    """A model was out of service, so the scene stopped there, or was not played."""
    tokens: int = 0
    cost_usd: float | None = 0
    """None when a model's price is unknown."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        return not self.outage and not any(step.misses for step in self.steps)


class VariantResult(BaseModel):
    name: str
    passed: int
    total: int
    tokens: int
    cost_usd: float | None
    scenes: list[SceneResult]

    @classmethod
    def of(cls, name: str, scenes: list[SceneResult]) -> "VariantResult":
        costs = [scene.cost_usd for scene in scenes if scene.cost_usd is not None]
        return cls(
            name=name,
            passed=sum(scene.passed for scene in scenes),
            total=len(scenes),
            tokens=sum(scene.tokens for scene in scenes),
            cost_usd=sum(costs) if len(costs) == len(scenes) else None,
            scenes=scenes,
        )
