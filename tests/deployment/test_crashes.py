import pytest

from benchmarks.crash import crash, faults_in
from tests.support.postgres import Postgres

SQUATS = ["Well done on the squats.", "Rest after the squats."]
LUNGES = ["Well done on the lunges.", "Rest after the lunges."]
BOTH = ["Well done on the squats and lunges.", "Rest after the squats and lunges."]


@pytest.mark.parametrize(
    ("replies", "faults"),
    [
        (SQUATS + LUNGES, set()),
        (BOTH, set()),
        (SQUATS, {"lost"}),
        (SQUATS + BOTH, {"answered twice"}),
        (LUNGES + SQUATS, {"out of order"}),
        (BOTH[::-1], {"out of order"}),
    ],
)
def test_the_judge_sees_each_kind_of_fault(replies, faults):
    assert set(faults_in(["squats", "lunges"], replies)) == faults


def test_kills_on_sqlite_lose_nothing_repeat_nothing_and_keep_the_order(tmp_path):
    outcome = crash(tmp_path, None, messages=90, kills=3, seed=1)
    assert (outcome.acknowledged, outcome.faults) == (90, {})
    assert outcome.kills_with_work_pending


def test_kills_and_a_database_crash_on_postgresql_lose_nothing_repeat_nothing_and_keep_the_order(tmp_path):
    with Postgres() as postgres:
        outcome = crash(tmp_path, postgres, messages=90, kills=3, seed=1, workers=1)
    assert (outcome.acknowledged, outcome.faults) == (90, {})
    assert outcome.kills_with_work_pending
