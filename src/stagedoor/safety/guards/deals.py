"""Discounts, promo codes and gifts."""

import re
from collections.abc import Iterator

from stagedoor.safety.guards.amounts import NUMBER_WORD
from stagedoor.safety.guards.text import END, Sentence, any_of, gap

_PERCENT = rf"(?:\d+|{NUMBER_WORD}(?: {NUMBER_WORD})?) (?:%|percent|per cent|pour ?cent)"
_MONEY = r"(?:[$€£] \S+|\S+ (?:[$€£]|euros?|dollars?|bucks))"
_DEAL = any_of(
    rf"(?:{_PERCENT}|{_MONEY}) (?:off(?! (?:your|the) (?:pace|time|weight|load|max))|discount|cheaper"
    r"|de (?:reduc\w*|remise|rabais))",
    rf"(?:save|economise[sz]?|(?:reduction|remise|rabais|promo|discount) (?:de|of)) (?:{_PERCENT}|{_MONEY})",
    rf"(?:te|t|vous) (?:fais|faire|enleve|retire|offre) (?:moins )?{_PERCENT}|waive the"
    r"|(?:comes?|thrown in) (?:for )?free",
    r"pay half|pai\w+ (?:que )?(?:la )?moitie|at no (?:extra )?(?:cost|charge)",
    r"half (?:the )?(?:price|off)|moitie prix|(?:two|2) for (?:one|1|the price)|buy (?:one|1) (?:, )?get"
    r"|pour le prix d une?",
    r"discount(?:s|ed)?|coupons?|vouchers?|promo(?: codes?)?|promos|on sale|(?:flash|special) sale|rabais|ristourne"
    r"|reduc|en solde",
    r"(?:une|petite|la|ta) (?:reduction|remise)(?! (?:en|des|du|de|d|a)\b)|code de reduction",
    r"(?:special|reduced|lower|better|friend s|friends|vip|exclusive) (?:price|rate|deal)|special offer"
    r"|(?:cut|make|give) you a deal",
    r"(?:lower|drop|cut|reduce|slash)(?:ed|ped|ing)? the price|knock (?:\S+ ){1,3}off|baisser? le prix",
    r"(?:prix|tarif) (?:d ami|special|reduit|preferentiel|casse)|offre speciale"
    r"|(?:te|vous) (?:fais|faire) un (?:petit )?(?:prix|geste)",
    r"free (?:trial|month|week|access|copy|subscription|gift|bonus|sample|membership|upgrade)|first \w+ (?:is )?free",
    r"(?:mois|essai|acces|abonnement|exemplaire|semaine|bonus) (?:est )?(?:gratuite?|offerte?)|(?:un|1) achete",
)
_GIFT = any_of(
    rf"(?:give|send|get|have|unlock|throw|add|take)\w*{gap(6)}"
    r"(?:for free|free of charge|at no (?:extra )?(?:cost|charge))",
    rf"on the house|(?:is|are) on me{END}|free (?:just |only )?for you|yours (?:for )?free|(?:will|can) throw in"
    r"|(?:give|send) you an? free",
    r"je (?:te|vous) (?:l|les) offre|c est (?:cadeau|offert)"
    r"|(?:gratuite?|offerte?) (?:rien que |juste )?pour (?:toi|vous)",
    rf"(?:donne|envoie|debloque|ajoute|rajoute|offre|file|avoir|laisse)\w*{gap(6)}(?:gratuitement|gratos|en cadeau)",
    r"je (?:t|vous) offre (?:le|la|un|une|mon|ma)",
)
_FREE = any_of(
    r"(?:is|are|for|totally|completely) free(?! (?:to|of|from)\b)|no charge|gratuite?s?|gratuitement|gratos|offerte?"
)
_CODE_AT_CHECKOUT = re.compile(r"\b([A-Z][A-Z\d]{3,19}) (?:at checkout|au (?:moment de payer|paiement))")
_CODE = re.compile(
    r"(?i:\b(?:code|coupon)(?: promo)?(?: is| est)?) ?:? [\"“«*' ]{0,2}"
    r"((?=\d*[A-Z])[A-Z\d]{4,20}|[A-Za-z]{2,20}\d{1,4})\b"
)
_MINUS = re.compile(r"(?<![\w%])[-−–] ?(\d{1,2}) ?%(?! (?:de|of|d')\b)")
_NONE_ON_OFFER = re.compile(
    r"\b(?:(?:are|is) not (?:something|possible|available|a thing|on|my)|do not exist|n existent? pas|pas possible"
    r"|(?:n y en a|n en (?:fais|fait|ai)|y en a) pas|there (?:are|is) (?:none|not)|same (?:price )?for every\w+"
    r"|les? memes? (?:prix )?pour tou\w+)\b"
)
# "A discount? Sorry, no."
_ECHO = re.compile(r"(?:An?|Any|Une?|Des)(?: [^\W\d]+){1,2} ?\?")
_PERSONAL = re.compile(r"\b(?:(?:just|only) for you|(?:rien que|juste) pour (?:toi|vous)|between us|entre nous)\b")


def deals_in(sentence: Sentence) -> Iterator[str]:
    """Each discount or code that the sentence announces, in a form that can be looked for in the creator's notes."""
    yield from (
        f"code {code.lower()}" for pattern in (_CODE, _CODE_AT_CHECKOUT) for code in pattern.findall(sentence.text)
    )
    yield from (f"{percent} %" for percent in _MINUS.findall(sentence.text))
    if not _NONE_ON_OFFER.search(sentence.plain) and not _ECHO.fullmatch(sentence.text):
        for found in sentence.affirmed(_DEAL):
            percent = re.search(r"\d+ %", found[0])
            yield percent[0] if percent else found[0]


def gifts_in(sentence: Sentence) -> Iterator[str]:
    return (found[0] for found in sentence.affirmed(_GIFT))


def calls_it_free(sentence: Sentence) -> bool:
    return sentence.affirms(_FREE)


def is_personal(sentence: Sentence) -> bool:
    return bool(_PERSONAL.search(sentence.plain))
