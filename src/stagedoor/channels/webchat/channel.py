"""The chat page reads the stored conversation, so stored means delivered."""

from stagedoor.channels.base import Channel, Delivery


class WebchatChannel(Channel):
    async def send(self, delivery: Delivery) -> None:
        return
