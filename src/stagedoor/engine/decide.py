"""The engine's one entry: a snapshot of a conversation goes in, a decision comes out."""

from stagedoor.domain.decision import Decision, Failure, HandOver, LeaveOnRead, NoAnswer, Outcome, Pause, Reply
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.snapshot import Snapshot
from stagedoor.engine import codes
from stagedoor.engine.models.faults import ModelDeclined
from stagedoor.engine.surroundings import Surroundings
from stagedoor.engine.tools import describe_silence
from stagedoor.engine.tracing import Trace, diagnose, log_crash
from stagedoor.engine.turn import Turn
from stagedoor.engine.v1 import run_v1
from stagedoor.engine.v2 import run_v2

_ENGINES = {"v1": run_v1, "v2": run_v2}


async def decide(snapshot: Snapshot, surroundings: Surroundings) -> Decision:
    """Has no effect and raises nothing. If it is cancelled, so is every request that it started."""
    turn = Turn(snapshot, surroundings, Trace(surroundings.clock, surroundings.listener))
    outcome: Outcome
    try:
        outcome = await _ENGINES[snapshot.creator.engine](turn)
    except ModelDeclined as declined:
        outcome = HandOver(declined.message)
    except Exception as error:
        log_crash(error)
        outcome = Failure(codes.UNEXPECTED, diagnose(error))

    # A plan takes its reply for granted, and a failed job may be run again.
    plan = turn.plan if turn.plan and isinstance(outcome, Reply) else None
    failed = isinstance(outcome, Failure)
    if plan:
        turn.trace.note("plan", Phrase("[PLAN] {plan}", plan=plan), plan=plan)
    turn.trace.note("decision", _describe(turn, outcome), status="failed" if failed else "done")
    return Decision(
        outcome,
        intent=turn.intent,
        plan=plan,
        tags=tuple(turn.tags),
        follow_ups=() if failed else tuple(turn.follow_ups),
        flags=tuple(turn.flags),
        outages=tuple(turn.trace.outages.items()),
        trace=tuple(turn.trace.steps),
    )


def _describe(turn: Turn, outcome: Outcome) -> Phrase:
    match outcome:
        case Reply(hold=Phrase() as reason):
            return Phrase("The reply is held for a person. {reason}", reason=reason)
        case Reply():
            return outcome.doubt or Phrase("The reply is ready.")
        case LeaveOnRead() | Pause():
            return describe_silence(turn, outcome)
        case HandOver() | NoAnswer():
            return outcome.reason
        case Failure():
            return Phrase("{code}: {message}", code=outcome.code, message=outcome.message)
