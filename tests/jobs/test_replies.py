import pytest

pytestmark = pytest.mark.both_databases


async def test_a_message_gets_the_notice_and_then_a_reply(stage):
    await stage.creator()
    await stage.say("hello there")
    assert stage.receiver.authors() == ["notice", "ai"]
    assert await stage.fates() == ["answered"]
