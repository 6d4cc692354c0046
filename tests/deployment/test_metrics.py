import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.model_server import INPUT_TOKENS, OUTPUT_TOKENS

METRICS = "http://stagedoor.test/metrics"


@pytest.mark.both_databases
async def test_metrics_count_what_happened_and_name_no_fan(stage):
    await stage.creator()
    await stage.say("Hello there", fan="samantha")
    await stage.do("POST", "/follow-ups", {"at": stage.later(hours=2), "instruction": "Ask"}, fan="samantha")
    stage.receiver.on_message = lambda _: (503, {"Retry-After": "600"})
    await stage.say("Hello there", fan="kimberley")
    await stage.skip(seconds=30)
    text = (await stage.http.get(METRICS)).text
    samples = {
        (sample.name.removeprefix("stagedoor_"), *sorted(set(sample.labels.values()) - {"maya"})): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    expected = {
        ("fans",): 2,
        ("follow_ups",): 1,
        ("drafts",): 0,
        ("stopped",): 0,
        ("recent_jobs", "succeeded"): 2,
        ("recent_messages", "fan"): 2,
        ("recent_messages", "ai"): 1,
        ("outbox_parts", "pending"): 2,
        ("model_tokens_total",): sum(stage.models.counts().values()) * (INPUT_TOKENS + OUTPUT_TOKENS),
    }
    assert {name: samples.get(name) for name in expected} == expected
    assert samples["outbox_oldest_seconds",] >= 30
    assert not any(word in text for word in ("samantha", "kimberley", "Hello"))


async def test_metrics_need_an_admins_key(stage):
    await stage.creator()
    key = (await stage.api("POST", "/keys", {"name": "Operator", "creators": ["maya"]}))["key"]
    assert (await stage.client().get(METRICS)).status_code == 401
    assert (await stage.http.get(METRICS, headers={"Authorization": f"Bearer {key}"})).status_code == 403
