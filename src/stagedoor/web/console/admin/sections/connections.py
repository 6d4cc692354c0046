"""Channels, the voice and alerts: all that leaves this machine, and so is for admins."""

from stagedoor.domain.channel_settings import TelegramSettings
from stagedoor.domain.phrase import Phrase
from stagedoor.web.console.admin.forms import Choice, Field, Form, Group
from stagedoor.web.console.admin.screens import FormScreen, Screen

CHANNELS = Screen(slug="channels", title=Phrase("Channels"), intro=Phrase("Where fans write to you."), admin=True)

_OPEN = Field(
    "channels.webchat.enabled",
    Phrase("Open the web chat"),
    Phrase("Anyone who has its address can write. No account is needed."),
    "switch",
)

WEBCHAT = FormScreen(
    slug="channels/webchat",
    title=Phrase("Web chat"),
    intro=Phrase("A chat page of your own, to link from your bio. The quickest way to start."),
    admin=True,
    parent=CHANNELS,
    above="admin/webchat_panel.html",
    form=Form([Group(None, [_OPEN])]),
)

_BOT = [
    Field(
        "channels.telegram.token",
        Phrase("Bot token"),
        Phrase("In Telegram, write /newbot to @BotFather and paste the token that it gives you."),
        "secret",
    ),
    Field(
        "channels.telegram.digest_hour",
        Phrase("Hour of the daily summary"),
        Phrase("From 0 to 23. It goes to your own linked chat. Blank for none."),
        "number",
        default=TelegramSettings().digest_hour,
        blank_is_null=True,
    ),
    Field(
        "channels.telegram.leave_out",
        Phrase("People to leave out"),
        Phrase("Their Telegram id numbers, one a line. Their chats are neither kept nor answered."),
        "lines",
        rows=2,
    ),
]
_UPDATES = (Choice("polling", Phrase("Stagedoor fetches them")), Choice("webhook", Phrase("Telegram pushes them")))
_BOT_ADVANCED = [
    Field(
        "channels.telegram.updates",
        Phrase("How messages arrive"),
        Phrase("Fetching works anywhere. Pushing needs a public https address."),
        "select",
        _UPDATES,
        default="polling",
    ),
    Field(
        "channels.telegram.api_url",
        Phrase("Bot API server"),
        Phrase("Change it only if you run your own. You must then paste the token again."),
        default=TelegramSettings().api_url,
    ),
]

TELEGRAM = FormScreen(
    slug="channels/telegram",
    title=Phrase("Telegram"),
    intro=Phrase("Answer through a bot, or in the creator's own chats with Telegram Business."),
    admin=True,
    parent=CHANNELS,
    above="admin/telegram_panel.html",
    disconnects="channels.telegram",
    form=Form([Group(None, _BOT), Group(Phrase("Advanced"), _BOT_ADVANCED, folded=True)]),
)

_RECEIVER = [
    Field("channels.webhook.url", Phrase("Receiving address"), Phrase("Each outgoing message is posted to it.")),
    Field(
        "channels.webhook.secret",
        Phrase("Signing secret"),
        Phrase("The receiver needs the same one. Copy it before you save: it is not shown again."),
        "secret",
        example="whsec_",
    ),
]

WEBHOOK = FormScreen(
    slug="channels/webhook",
    title=Phrase("Webhook"),
    intro=Phrase("For a developer who connects another platform through the API."),
    admin=True,
    parent=CHANNELS,
    disconnects="channels.webhook",
    form=Form([Group(None, _RECEIVER)]),
)

_STOCK_VOICE = Phrase("The name of a Piper voice, or of one on your speech server. Blank for the stock voice.")
_VOICES = [
    Field("voice.voices.en", Phrase("English voice"), _STOCK_VOICE, half=True),
    Field("voice.voices.fr", Phrase("French voice"), _STOCK_VOICE, half=True),
]
_SPEECH_SERVER = [
    Field("voice.base_url", Phrase("Server URL"), Phrase("Any OpenAI-compatible speech server.")),
    Field("voice.model", Phrase("Model"), Phrase("Its name on that server."), half=True),
    Field("voice.api_key", Phrase("API key"), Phrase("If the server asks for one."), "secret", half=True),
]

VOICE = FormScreen(
    slug="voice",
    title=Phrase("Voice"),
    intro=Phrase("How voice notes sound. Fans are always told that the voice is synthetic."),
    admin=True,
    form=Form(
        [
            Group(None, _VOICES),
            Group(Phrase("Speech server"), _SPEECH_SERVER, Phrase("Without one, Piper speaks on this machine.")),
        ]
    ),
)

_ALERT_URLS = Field(
    "alerts.urls",
    Phrase("Where alerts go"),
    Phrase(
        "One Apprise address a line. For your phone, install the ntfy app, subscribe to a name that nobody could"
        " guess, and write ntfys://that-name here. What you save replaces the whole list."
    ),
    "secrets",
)

ALERTS = FormScreen(
    slug="alerts",
    title=Phrase("Alerts"),
    intro=Phrase("Be told at once of a crisis, a possible minor, a request for a person or a failure."),
    admin=True,
    below="admin/alerts_panel.html",
    form=Form([Group(None, [_ALERT_URLS])]),
)
