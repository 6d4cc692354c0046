"""The one error of this package."""

from stagedoor.domain.errors import StagedoorError


class SpeechUnavailable(StagedoorError):
    """Nothing could be spoken or transcribed. The conversation goes on in text, and the trace gives this reason."""

    code = "speech_unavailable"
