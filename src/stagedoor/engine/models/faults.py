"""What can go wrong with a model, said so that an operator can act on it."""

import os
import re
from collections.abc import Mapping

from pydantic_ai import exceptions as errors

from stagedoor.domain.agents import ModelSettings
from stagedoor.domain.errors import StagedoorError
from stagedoor.domain.fields import storable
from stagedoor.domain.phrase import Phrase

_BILLING = re.compile(r"credit balance|billing|insufficient[_ ](quota|credits?|funds|balance)|usage limits?", re.I)
_BAD_KEY = re.compile(r"api[_ ]key[_ ](is )?(not valid|invalid|expired)|(invalid|incorrect)[_ ]api[_ ]key", re.I)
_MODERATED = re.compile(r"moderation|flagged|content[_ ](filter|policy)", re.I)
_OUTPUT_MODE = re.compile(r"tool|response_format|json_schema|grammar", re.I)
_LOOKS_LIKE_A_KEY = re.compile(r"\b(sk-|gsk_|xai-|hf_|AIza|Bearer )[\w*.-]{6,}")
_SECRET_VARIABLE = re.compile("KEY|TOKEN|SECRET")
_DETAIL_LENGTH = 300


class ModelFault(StagedoorError):
    """A model gave nothing that can be used."""

    code = "model"

    def __init__(self, message: Phrase, *, outage: bool = False) -> None:
        super().__init__(message)
        self.outage = outage
        """The model is out of service whatever it is asked, so another one, or a later try, may succeed."""


class PassingFault(ModelFault):
    """An outage that may be over in a moment."""

    def __init__(self, message: Phrase, retry_after: float | None = None) -> None:
        super().__init__(message, outage=True)
        self.retry_after = retry_after


class UnusableOutput(ModelFault):
    """The model answered, badly. The message is worded so that it can be sent back to the model."""


class ModelDeclined(ModelFault):
    def __init__(self) -> None:
        super().__init__(Phrase("The model declined to work on this conversation."))


def empty_answer() -> UnusableOutput:
    return UnusableOutput(Phrase("The answer was empty."))


def explain(error: Exception, settings: ModelSettings) -> ModelFault:
    """Translate whatever a provider's library raised."""
    model, detail = str(settings.model), _detail(error, settings)
    match error:
        case errors.ContentFilterError():
            return ModelDeclined()
        case errors.ModelHTTPError():
            return _explain_status(error, model, detail)
        case TimeoutError() | errors.ModelTimeoutError() | errors.ModelRequestTimeout():
            late = Phrase(
                "{model} gave no answer in time. Check its server, or raise timeout_seconds (now {seconds}).",
                model=model,
                seconds=format(settings.timeout_seconds, "g"),
            )
            return ModelFault(late, outage=True)
        case errors.ModelConnectionError() | OSError():
            return PassingFault(Phrase("{model} cannot be reached. Check its address and its server.", model=model))
        case errors.ModelEmptyResponseError():
            return empty_answer()
        case errors.ModelInvalidResponseError():
            garbled = Phrase("What {model} sent is not a chat response. Check base_url: most end in /v1.", model=model)
            return ModelFault(garbled, outage=True)
        case errors.ModelRequestRejectedError():
            return ModelFault(Phrase("{model} rejected the request: {detail}", model=model, detail=detail))
        case _:
            return ModelFault(Phrase("{model} cannot be used: {detail}", model=model, detail=detail), outage=True)


def _explain_status(error: errors.ModelHTTPError, model: str, detail: str) -> ModelFault:
    status, body = error.status_code, str(error.body)
    said = Phrase("{model} answered {status} ({detail}).", model=model, status=status, detail=detail)

    def advise(remedy: Phrase) -> Phrase:
        return Phrase("{problem} {remedy}", problem=said, remedy=remedy)

    # Some providers link to their billing page from an ordinary rate limit.
    unpaid = "insufficient_quota" in body if status == 429 else status == 400 and _BILLING.search(body)
    if status == 402 or unpaid:
        return ModelFault(advise(Phrase("Add credit to the provider's account.")), outage=True)
    if status in (400, 403) and _MODERATED.search(body):
        return ModelDeclined()
    if status in (401, 403) or (status == 400 and _BAD_KEY.search(body)):
        return ModelFault(advise(Phrase("Check the API key and what it may use.")), outage=True)
    if status == 404:
        return ModelFault(advise(Phrase("Check the model's name, and base_url if there is one.")), outage=True)
    if status == 429:
        remedy = Phrase("Lower max_concurrent_calls, or ask the provider for a higher limit.")
        return PassingFault(advise(remedy), error.retry_after)
    if status == 408 or status >= 500:
        return PassingFault(advise(Phrase("Wait for it to recover, or set a fallback model.")), error.retry_after)
    if isinstance(error, errors.ModelContextWindowExceededError) or "context_size" in body:
        return ModelFault(advise(Phrase("Give the model a larger context, or shorten the persona.")))
    if _OUTPUT_MODE.search(body):
        return ModelFault(advise(Phrase("Try another output mode: native or prompted.")))
    return ModelFault(said)


def _detail(error: Exception, settings: ModelSettings) -> str:
    """The provider's own words, short, and without the key that some of them repeat."""
    said = getattr(error, "body", None) or str(error) or type(error).__name__
    while isinstance(said, Mapping) and (inner := said.get("error") or said.get("message")):
        said = inner
    text = " ".join(str(said).split())
    secrets = [value for name, value in os.environ.items() if _SECRET_VARIABLE.search(name) and len(value) >= 8]
    if settings.api_key:
        secrets.append(settings.api_key.get_secret_value())
    for secret in secrets:
        text = text.replace(secret, "***")
    return storable(_LOOKS_LIKE_A_KEY.sub("***", text)[:_DETAIL_LENGTH])
