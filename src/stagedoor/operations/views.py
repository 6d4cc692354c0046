"""What people and programs are shown. The API's answers are these, as JSON."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import BaseModel

from stagedoor.domain.conversation import Author, Fate, Flag, Intent, JobStatus, Kind, Language, Mode
from stagedoor.domain.decision import IntentReading
from stagedoor.domain.offers import OfferStatus
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.states import Hold
from stagedoor.domain.trace import Step, StepStatus
from stagedoor.language.translations import translate
from stagedoor.store.tables import DraftRow, FollowUpRow, JobRow, MessageRow, OfferRow, OutboxRow


def said(phrase: Phrase | None, language: Language) -> str | None:
    return translate(phrase, language) if phrase else None


class MessageView(BaseModel):
    id: str
    author: Author
    kind: Kind
    text: str
    sent_at: datetime
    written_by: str | None = None
    fate: Fate | None = None
    reason: str | None = None
    job: str | None = None
    offer: str | None = None
    item: str | None = None
    price: float | None = None
    currency: str | None = None
    media_url: str | None = None

    @classmethod
    def of(cls, row: MessageRow, language: Language, **attachment: Any) -> Self:
        is_note = row.author == "system" and row.reason is not None
        return cls(
            id=row.id,
            author=row.author,
            kind=row.kind,
            text=(said(row.reason, language) if is_note else None) or row.text,
            sent_at=row.sent_at,
            written_by=row.written_by,
            fate=row.fate,
            reason=None if is_note else said(row.reason, language),
            job=str(row.job_pk) if row.job_pk else None,
            **attachment,
        )


class UnsentView(BaseModel):
    id: str
    author: Author
    kind: Kind
    text: str
    status: Literal["pending", "sending", "cancelled", "failed", "unknown"]
    error: str | None
    queued_at: datetime

    @classmethod
    def of(cls, row: OutboxRow, language: Language) -> Self:
        fields = {name: getattr(row, name) for name in cls.model_fields}
        return cls(**fields | {"error": said(row.error, language)})


class FollowUpView(BaseModel):
    id: str
    at: datetime
    instruction: str
    thinking: bool
    origin: Literal["suspension", "rule", "operator"]

    @classmethod
    def of(cls, row: FollowUpRow) -> Self:
        return cls(id=str(row.pk), at=row.at, instruction=row.instruction, thinking=row.thinking, origin=row.origin)


class FanView(BaseModel):
    id: str
    name: str | None
    auto_reply: bool
    timezone: str | None
    language: Language | None
    mode: Mode | None
    tags: list[str]
    notes: str
    channel: str
    needs_attention: bool
    attention_reason: str | None
    flags: list[Flag]
    held_by: Hold | None
    why_no_reply: str | None
    taken_over_by: str | None
    plan: str
    paused_until: datetime | None
    contact_time: str | None
    follow_ups: list[FollowUpView]
    spent_this_month: float
    monthly_cap: float
    currency: str


class FanSummary(BaseModel):
    id: str
    name: str | None
    channel: str
    needs_attention: bool
    flags: list[Flag]
    last_message_at: datetime | None


class StepView(BaseModel):
    name: str
    status: StepStatus
    summary: str | None
    started_at: datetime
    duration_ms: int
    model: str | None
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    input: str
    output: dict[str, Any]

    @classmethod
    def of(cls, step: Step, language: Language) -> Self:
        return cls(**vars(step) | {"summary": said(step.summary, language)})


class JobError(BaseModel):
    code: str
    message: str


class JobView(BaseModel):
    id: str
    status: JobStatus
    trigger: Literal["message", "manual", "follow_up"]
    outcome: Literal["reply", "draft", "leave_on_read", "pause", "hand_over", "no_answer"] | None
    reason: str | None
    error: JobError | None
    intent: IntentReading | None
    created_at: datetime
    ended_at: datetime | None
    tokens: int
    cost_usd: float
    trace: list[StepView]

    @classmethod
    def of(cls, row: JobRow, language: Language) -> Self:
        reason = said(row.reason, language)
        return cls(
            id=str(row.pk),
            status=row.status,
            trigger=row.trigger,
            outcome=row.outcome,
            reason=reason,
            error=JobError(code=row.error_code, message=reason or "") if row.error_code else None,
            intent=IntentReading(**row.intent) if row.intent else None,
            created_at=row.created_at,
            ended_at=row.ended_at,
            tokens=row.tokens,
            cost_usd=row.cost_usd,
            trace=[StepView.of(Step.from_json(step), language) for step in row.trace],
        )


class DraftView(BaseModel):
    id: str
    messages: list[str]
    kind: Intent
    item: str | None
    reason: str
    job: str
    created_at: datetime

    @classmethod
    def of(cls, row: DraftRow, language: Language) -> Self:
        return cls(
            id=str(row.pk),
            messages=row.messages,
            kind=row.kind,
            item=row.item_id,
            reason=translate(row.reason, language),
            job=str(row.job_pk),
            created_at=row.created_at,
        )


class OfferView(BaseModel):
    id: str
    item: str
    description: str
    status: OfferStatus
    price: float | None
    currency: str
    stars: int | None
    offered_at: datetime
    paid_at: datetime | None
    payment_id: str | None

    @classmethod
    def of(cls, row: OfferRow) -> Self:
        item = row.as_offer().item
        return cls(
            id=row.id,
            item=item.id,
            description=item.description,
            status=row.status,
            price=item.price,
            currency=item.currency,
            stars=item.stars,
            offered_at=row.offered_at,
            paid_at=row.paid_at,
            payment_id=row.payment_id,
        )
