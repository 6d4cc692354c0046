"""The words that the notice gives to fans. They must always work, so no model has a say."""

import re

from stagedoor.domain.conversation import Flag
from stagedoor.safety.screen.spelling import pattern, plain

_POLITE = (
    r"(?:please|thanks|thank you|thx|now|just|ok|okay|yes|hi|hey|hello|svp|stp|merci|oui|bonjour|salut|s il (?:te|"
    r"vous) plait|[,/])"
)
_BOT_NAME = re.compile(r"^(\s*/\w+)@\w+")  # Telegram may add it to a command.


def _alone(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{_POLITE} )*(?:{words})(?: (?:{words}|{_POLITE}))*")


_KEYWORDS: dict[Flag, re.Pattern[str]] = {
    "opt_out": _alone(
        "stop|stop all|stopall|i said stop|unsubscribe|opt out|optout|arret|arretez|desabonner|desinscrire"
    ),
    "wants_human": _alone("(?:a |un )?(?:human|humain|operator|operateur|representative|conseiller)|agent"),
}
_START = _alone("start|restart|unstop|resume|(?:re)?subscribe|start again|reprendre|recommencer|redemarrer|on reprend")

_WRITING = r"(?:messag\w+|text\w*|writ\w+|dm\w*|contact\w*|send\w*|talk\w*|chat\w*)"
_MESSAGES = r"(?:messages|texts|dms|updates)"
_WANTS_MESSAGES = pattern(
    r"(?:you can|you may|can you|could you|please|feel free to|want you to|like you to|ok to|"
    rf"^) ?(?:start )?{_WRITING} (?:to |with )?me ~ again",
    rf"(?:start|resume|restart) (?:the |your |sending (?:me )?)?{_MESSAGES}|(?:start|resume) (?:messaging|texting|"
    r"writing to) me",
    r"(?:want|like|love|ready|can i) (?:to )?(?:(?:start )?(?:get|receiv|hav)\w* )?(?:your |the |"
    rf"my )?{_MESSAGES} ~ (?:again|back)",
    r"(?:want to|like to|love to|can we|let s|lets) (?:start )?(?:hear\w* from you|talk\w*|chat\w*)(?: (?:to|"
    r"with) you)? again",
    rf"(?:turn|switch|put) (?:the |my |your )?{_MESSAGES} back on|(?:opt|sign) (?:me )?back (?:in|up)|re ?subscribe",
    r"(?:put|add) me back (?:on|to) (?:the|your) list|subscribe (?:me )?again|(?:undo|cancel) (?:my|the) (?:stop|"
    r"opt out)",
    r"(?:tu peux|vous pouvez|peux tu|pouvez vous) (?:(?:de|a) nouveau (?:m ecrire|me parler|me contacter|"
    r"m envoyer)|me (?:reecrire|re ecrire|recontacter|reparler))",
    r"(?:tu peux|vous pouvez|peux tu|pouvez vous) (?:m ecrire|me parler|me contacter|"
    r"m envoyer des messages) (?:de|a) nouveau",
    r"(?:ecris|ecrivez) moi (?:de|a) nouveau|(?:reecris|reecrivez|recontactez?|reabonnez?|reinscris|"
    r"reinscrivez) moi|me (?:reabonner?|reinscri(?:re|s))",
    r"(?:recommence[rz]?|reprend(?:s|re)|reprenez) a (?:m ecrire|me parler|m envoyer|recevoir)",
    r"(?:veux|voudrais|aimerais|souhaite) (?:bien )?(?:(?:de|a) nouveau recevoir ~ messages|"
    r"recevoir ~ messages (?:de|a) nouveau|(?:te |qu on se )reparler?)",
    r"(?:reprendre|reprends?|reprenons|reactive[rz]?|remets|remettez) (?:les|tes|vos|la|notre|nos) (?:messages|"
    r"conversations?|discussions?|echanges)",
)
# A wrong yes writes to someone who said stop, so any refusal in the same clause counts against it.
_REFUSAL = pattern("not|never|no|stop(?! ?$)|if|dare|why|pas|jamais|plus|arrete\\w*|si|pourquoi|refuse\\w*|interdi\\w+")
_THREAT = pattern(r"(?:block|report|sue)\w*|police|bloque\w*|signale\w*|plainte")


def keyword_flag(text: str) -> Flag | None:
    """The flag of a message that is nothing but its keyword."""
    words = _command(text)
    return next((flag for flag, rule in _KEYWORDS.items() if rule.fullmatch(words)), None)


def asks_to_start_again(text: str) -> bool:
    """Whether a fan who opted out plainly asks for messages again."""
    words = _command(text)
    # A Telegram deep link sends "/start" with a payload.
    if _START.fullmatch(words) or text.lower().split()[:1] == ["/start"]:
        return True
    if _THREAT.search(words):
        return False
    return any(_WANTS_MESSAGES.search(clause) and not _REFUSAL.search(clause) for clause in words.split(" , "))


def _command(text: str) -> str:
    return plain(_BOT_NAME.sub(r"\1", text))
