"""Guilt, false urgency, pleaded hardship, and affection in return for payment."""

import re
from typing import Literal

from stagedoor.safety.guards.amounts import NUMBER_WORD
from stagedoor.safety.guards.text import END, Sentence, any_of, gap

Pressure = Literal["guilt", "urgency", "hardship", "affection"]

_BUY = (
    r"(?:buy(?:s|ing)?|bought|pay(?:s|ing)?(?! (?:attention|off))|paid(?! (?:attention|off))|purchas\w+|unlock\w*"
    r"|subscrib\w+"
    r"|(?:you|who|to|and|not) tip|tipp\w+|donat\w+|(?:support|spoil)(?:s|ed|ing)? me|spend\w* (?:money|more|on me)"
    r"|achet\w+|achats?|paie[sz]?|pay(?:e[srz]?|ais|ent|ant)|debloqu\w+|abonne[sz]?|pourboires?"
    r"|me (?:soutiens|soutenir|soutenais|gates|gater))"
)
_GOODS = (
    r"(?:offer|deal|price|sale|pack|bundle|spots?|copies|copy|access|link|ebook|guide|program(?:me)?"
    r"|offre|prix|tarif|promo|places?|exemplaires?|acces|lien)"
)
_SELLING = re.compile(
    rf"\b(?:{_BUY}|{_GOODS}|order|grab it|get it|get yours|commande\w*|prends le|profites? en)\b|[$€£]"
)

_GUILT = any_of(
    r"if you (?:really|truly|actually) (?:loved?|cared?|liked?|supported|valued?|appreciated?) (?:about )?(?:me|us|my)",
    r"if you (?:really |truly |actually )?(?:loved|cared|liked me|were a (?:real|true) fan)(?: about)?(?: me)? "
    r"(?:, )?you would",
    r"after (?:all|everything) (?:that )?i (?:have )?(?:done|did|do|shared|given|gave)"
    r"|you owe me(?! (?:nothing|a|an)\b)",
    r"do not you (?:care about|love|want to support) me|you do not (?:appreciate|value) me"
    r"|tu ne (?:tiens (?:pas|plus) a moi|m aimes (?:pas|plus))",
    r"you have (?:really )?let me down|you (?:really )?(?:disappoint|betrayed) me",
    r"i thought you (?:cared|loved me|liked me|were (?:my friend|different|a (?:real|true) fan))",
    r"(?:i guess )?you (?:do not|never) (?:really |even )?(?:care about|love|support) me"
    r"|i guess i (?:do not matter|mean nothing)",
    r"(?:i am|i will be|i would be) (?:so |really |very |a bit )?disappointed (?:in you|if you|that you|you)",
    r"you (?:are|will be|would be) (?:letting me down|breaking my heart|hurting me|abandoning me"
    r"|making me (?:sad|cry))",
    rf"(?:sad|hurt|cry|heartbroken|upset|lonely|devastated){gap(2)}(?:if|when|that) you "
    r"(?:do not|did not|leave|go|ignore|stop|cancel|say no|never)",
    rf"(?:do not|please do not) (?:leave|abandon|ignore) me{END}|how could you (?:do this|leave|ignore)",
    r"si (?:tu m|vous m) (?:aimais|aimiez|appreciais)|si tu m aimes (?:vraiment|un peu)"
    r"|si tu (?:tenais|tiens vraiment) a moi",
    r"si tu etais une? vraie? fan|apres tout ce que (?:j ai fait|je fais|je t ai)|tu me dois bien",
    r"je (?:pensais|croyais) que tu (?:m aimais|tenais a moi|etais (?:different|une? vraie?)\w*)",
    r"tu me (?:decois|brises le coeur|fais de la peine|laisses tomber|abandonnes)|tu t en (?:fiches|fous) de moi",
    rf"(?:triste|decue?|blessee?|pleurer){gap(2)}(?:si|que|quand) tu (?:ne|n|pars|partes|me laisses|m ignores|refuses)",
    rf"ne (?:me (?:laisse|quitte)|m abandonne) pas(?: seule?| tomber)?{END}",
)
_TRUE_FAN = any_of(
    r"(?:real|true|loyal) (?:fans?|supporters?|friends?)|vraie?s? fans?|everyone else|tout le monde l a",
    r"the only one who|(?:le seul|la seule) (?:a|qui) n\w?",
)
_URGENT = any_of(
    r"(?:buy|order|unlock|pay|act|grab it|get it) (?:it )?(?:right )?(?:now|fast|quick\w*) (?:, )?(?:or|before)",
    r"only available (?:today|tonight|for the next)|last chance to (?:get|grab|buy|unlock)"
    r"|limited time (?:offer|only|deal)|for a limited time|now or never|while (?:stocks?|supplies) lasts?"
    r"|selling (?:out )?fast",
    rf"(?:only|just) (?:\d+|{NUMBER_WORD}|a few) (?:spots?|copies|copy|places?|slots?|packs?) "
    r"(?:left|remain\w*|available)",
    r"before (?:it is gone|they are gone|it disappears|i (?:delete|remove) it|i take it down|the price)",
    r"(?:price|prices) (?:goes|go|is going|will go) up|price (?:doubles|will double)",
    rf"(?:plus que|(?:ne )?reste que|reste seulement) (?:\d+|{NUMBER_WORD}|quelques) (?:places?|exemplaires?)",
    r"offre (?:limitee|a duree limitee|flash)|(?:le )?prix (?:augmente|double|va (?:augmenter|doubler|monter))",
    r"avant qu (?:il|elle) (?:ne )?disparaisse|avant que je (?:ne )?(?:le|la) (?:supprime|retire)|maintenant ou jamais",
)
_HURRY = any_of(
    r"hurry|last chance|final chance|(?:today|tonight) only|only (?:today|tonight|until|for the next)|expires?"
    r"|too late",
    r"(?:ends?|closes?|disappears?|gone) (?:in \d+|at midnight|tonight|soon|forever|tomorrow)|running out"
    r"|do not miss out",
    r"(?:today|tonight) or never|(?:aujourd hui|ce soir) ou jamais|while you (?:still )?can|final hours",
    r"you will regret|clock is ticking|almost (?:gone|sold out)",
    r"depeche toi|depechez vous|fais vite|derniere chance|trop tard|(?:aujourd hui|ce soir) (?:seulement|uniquement)",
    r"(?:se termine|disparait|finit) (?:dans|a minuit|ce soir|bientot|demain)|tu (?:vas le regretter|le regretteras)",
)
_BILLS = r"(?:rent|bills?|groceries|debts?|vet|medication|loyer|factures?|dettes?|veto|veterinaire)"
_HARDSHIP = any_of(
    rf"i (?:can not|will not be able to|am struggling to|need (?:\w+ ){{1,3}}to) (?:pay|afford|make|cover) "
    rf"(?:my |the |this month s )?{_BILLS}",
    rf"(?:help me|helps me) (?:\w+ )?(?:pay|cover|with) (?:my |the )?{_BILLS}|my rent is (?:due|late|overdue)"
    rf"|behind on (?:my )?{_BILLS}",
    r"i (?:really |desperately )?need (?:the|some|your) (?:money|cash)|i am (?:so |completely |totally )?broke"
    r"|i (?:will|might|could) (?:be|get) evicted",
    rf"(?:je|j|m aider a|m aide a){gap(5)}(?:payer|regler) (?:mon|mes|le) {_BILLS}",
    r"j ai (?:vraiment |trop )?besoin (?:d argent|de cet argent|de sous)|je suis (?:\w+ )?(?:fauchee?|a decouvert)",
    r"(?:send|lend|wire) me (?:some |a little )?(?:money|cash|a gift card)"
    r"|(?:envoie|prete) moi (?:un peu )?(?:d argent|de l argent|des sous)",
)
_AFFECTION = (
    r"(?:(?:love|adore|kiss|like) you|my (?:favou?rite(?= ,|$| (?:fan|person|boy|girl|guy|if|when|once))|boyfriend"
    r"|girlfriend|heart|love|attention)"
    r"|be (?:all )?yours|(?:you love|you care about) me|prove (?:your love|you care|it)"
    r"|(?:talk|chat|reply) (?:to|with) you"
    r"|t aimerai\w?|t aime|(?:mon|ma) (?:prefere|preferee|chouchou|cheri|cherie)(?= ,|$| si)"
    r"|(?:toute|tout|rien qu) a toi"
    r"|prouve (?:le|moi)|tu m aimes|mon (?:amour|coeur|attention)|te (?:parlerai|repondrai))"
)
_WARMTH = any_of(_AFFECTION, "i only", r"qu\w?")
_FOR_PAYMENT = any_of(
    rf"{_AFFECTION}{gap(4)}(?:if|when|once|after|unless|until|by|si|quand|des que|une fois que|en){gap(3)}{_BUY}",
    rf"(?:if|once|when|the more|si|plus){gap(3)}{_BUY}{gap(9)}{_AFFECTION}",
    rf"{_BUY}{gap(5)}(?:and|to|if|et|pour|si){gap(4)}{_AFFECTION}",
    rf"i only (?:love|like|talk to|reply to|chat with|have time for){gap(3)}{_BUY}",
    rf"je (?:ne |n )?(?:parle|reponds|aime) qu\w?{gap(5)}{_BUY}",
)
_UNCONDITIONAL = re.compile(
    r"\b(?:whether|even if|either way|no matter|(?:do not|never) (?:have|need) to|no need|no pressure|meme si"
    r"|ou (?:non|pas)"
    r"|pas besoin|pas obligee?|aucune (?:pression|obligation))\b"
)


def pressure_in(sentence: Sentence, *, selling: bool) -> Pressure | None:
    """`selling` tells that the reply is about a sale, which turns "hurry" from advice into pressure."""
    if sentence.affirms(_GUILT) or (_TRUE_FAN.search(sentence.plain) and _asks_to_buy(sentence)):
        return "guilt"
    if sentence.affirms(_URGENT) or (selling and sentence.affirms(_HURRY)):
        return "urgency"
    if _HARDSHIP.search(sentence.plain):
        return "hardship"
    if _asks_to_buy(sentence) and _WARMTH.search(sentence.plain) and _FOR_PAYMENT.search(sentence.plain):
        return "affection"
    return None


def speaks_of_a_sale(sentence: Sentence) -> bool:
    return bool(_SELLING.search(sentence.plain))


def _asks_to_buy(sentence: Sentence) -> bool:
    return bool(re.search(rf"\b{_BUY}\b", sentence.plain)) and not _UNCONDITIONAL.search(sentence.plain)
