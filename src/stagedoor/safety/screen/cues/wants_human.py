"""Asking for a person."""

from stagedoor.safety.screen.cues.bot_question import MACHINE, MACHINE_FR, PERSON, PERSON_FR

_STAFF = (
    r"(?:agent|employee|colleague|whoever|operator|representative|rep|staff|support|manager|supervisor|moderator|"
    r"mod|admin|team|owner|creator|customer \w+|in charge)"
)
_STAFF_FR = (
    r"(?:conseill\w+|operat\w+|agent|responsable|equipe|staff|support|sav|service client|moderat\w+|modo|admin|"
    r"gerante?|patron\w*|creat(?:eur|rice))"
)

WEAK = {"topic", "request", "no machine"}

HARMLESS = [
    r"(?:no need|do not need) ~ (?:human|person)",
    r"do not mind ~ (?:ai|bot)|(?:did|do|have) you (?:ever )?(?:talk|speak|chat)\w* ~ \w+",
    r"(?:i like to|you should) (?:talk|speak) ~ \w+",
    rf"my (?:\w+ )?(?:{_STAFF}|boss)|(?:spoke|talked|had to \w+) (?:to|with) ~ \w+|(?:person|"
    r"someone) (?:who (?:can|loves?)|to (?!talk|speak|help|chat|answer|reply|look))|in person|real estate",
    r"pas besoin ~ (?:humain|personne)",
    r"derange pas (?:\w+ ){0,4}(?:ia|bot|robot)",
    rf"m(?:on|a) (?:{_STAFF_FR}|chef)|(?:ai|a) (?:du )?parler? ~ \w+|quelqu un pour (?!m aider|me repondre)\w+",
]

CUES = {
    "topic": [
        PERSON,
        _STAFF,
        "someone|person|herself|himself|directly|escalate|the real",
        PERSON_FR,
        _STAFF_FR,
        "quelqu un|elle meme|lui meme|directement|en personne|la vraie",
    ],
    "reach": [
        r"(?:(?:talk|speak|chat) (?:to|with|2)|through to|connect\w*|transfer|switch|hand|pass|forward|"
        rf"in touch with|reach|escalate) ~ (?:{PERSON}|{_STAFF}|person|someone real|the real)",
        r"(?:parler?|discuter|echanger|entretenir|passe[rz]?|joindre|contacter|relation|contact|transfer\w+|"
        rf"transme\w+) ~ (?:{PERSON_FR}|{_STAFF_FR}|une personne|la vraie|le vrai)",
        "passez? moi quelqu un",
    ],
    "wish": [
        r"(?:want|need|get|give me|fetch|bring|like|prefer|rather|put|call) (?:me )?(?:an? |the |"
        rf"some )?(?:{PERSON}|person|someone real)(?! sized?)",
        rf"(?:{PERSON}|{_STAFF}) (?:, )?(?:please|now)",
        r"(?:veux|voudrais|besoin d|faut|avoir|prefere|file moi|donne moi|appelle|chercher) (?:une? |la |"
        rf"le )?(?:{PERSON_FR}|personne (?:au|plutot|pas|a la place))",
        rf"(?:{PERSON_FR}|{_STAFF_FR}) (?:, )?(?:svp|stp|s il \w+ plait|maintenant|vite)",
    ],
    "request": [
        r"(?:can|could|may) i|i (?:want|need|would like|would rather|demand)|let me|(?:get|put|connect|"
        r"transfer) me|how (?:do|can) i",
        r"je (?:veux|peux|voudrais|souhaite\w*|prefere)|j (?:aimerais|exige)|puis je|(?:passez?|mettez|"
        r"mets) moi|moyen de|possible d\w?",
    ],
    "step in": [
        rf"(?:can|could|have|let|want|need|like) ~ (?:{PERSON}|{_STAFF}|someone|her|him) ~ (?:take over|"
        r"step in|reply|answer|respond|contact|get back|look at|look into|message me|call me|read this)",
        r"someone (?:from|on|in) (?:your|the|her|his) (?:team|side|end|staff)|quelqu un de (?:chez vous|\w+ equipe)",
        r"(?:reply|answer|respond|message|write|talk|speak) ~ (?:herself|himself|personally|directly|"
        r"instead of you)|be (?:transferred|connected|put through)",
        rf"(?:{PERSON_FR}|{_STAFF_FR}|quelqu un|elle|il) (?:peut|pourrait|puisse) ~ (?:repondre|relais|"
        r"(?:re)?contacter|rappeler|regarder)|(?:repond\w+|ecri\w+) (?:(?:elle|lui) meme|personnellement|"
        r"a ta place)|mise? en relation",
    ],
    "no machine": [
        r"(?:not|no|no more|enough|done|sick|tired|skip|without|instead|than|refuse|"
        rf"off) (?:\w+ ){{0,5}}(?:{MACHINE}|assistant)",
        rf"(?:pas|plus|marre|assez|ras le bol|sans|zapper|refuse|coupe) (?:\w+ ){{0,5}}(?:{MACHINE_FR}|assistante?)",
    ],
}
