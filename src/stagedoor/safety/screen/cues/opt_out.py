"""Asking for no more messages."""

_ENDS = r"(?= ?$| [,?]| (?:or|lol|then|too|tho|though|and|because|i|at all|here|please|ok)\b)"
_CONTACT = (
    r"(?:messag\w+|text\w*|writ\w+|contact\w*|dm\w*|send\w*|spam\w*|bother\w*|harass\w*|pester\w*|reach\w* out|"
    r"talk\w* to|hit\w* me up|hmu|blowing up|hitting my|getting these|flooding|ping\w*|notif\w+|communicat\w+|"
    r"follow\w* ups?|repl\w+)"
)
_MESSAGES = r"(?:messages?|texts?|dms?|notif\w+|spam|contact|updates|communications?|follow ups?|reminders)"
_CONTACT_FR = (
    r"(?:ecri\w+|envo[iy]\w*|(?:re)?contact\w+|relanc\w+|spam\w*|harcel\w+|sollicit\w+|derang\w+|embet\w+|"
    r"importun\w+|saoul\w+|soul\w+|text\w+|dm|mp|me parle[rz]?|me repondre|recevoir)"
)
_MESSAGES_FR = r"(?:messages?|textos?|sms|dm|mp|notif\w*|spams?|envois?|relances?|pubs?|sollicitations?)"

WEAK = {"topic", "for a while", "playful"}

HARMLESS = [
    r"(?:do not|never|can not|will not|would not|did you|have you|not want you to) (?:ever |you |"
    r"you dare )?(?:stop|quit|unsubscribe|leave me)(?: \w+){0,2}",
    r"(?:he|she|they|him|them|ex|boss|mom|mum|landlord|people|i will|i should) (?:\w+ ){0,2}(?:stop\w*|"
    r"leave me alone)(?: \w+ me)?",
    r"(?:stopped|stops) \w+|"
    r"(?<!that )(?<!rather )(?<!prefer )(?<!if )(?<!can )(?<!could )(?<!would )(?<!will )you (?:never|"
    r"do not) (?:\w+ ){1,3}anymore|to miss ~ \w+|keep ~ coming",
    r"unsubscribe from (?!(?:this|these|you|your|the|all|messages|everything)\b)\w+",
    r"(?:he|she|they|my \w+) (?:never|does not|do not) \w+ (?:to )?me|(?:il|elle|m(?:on|a) \w+) (?:m|me) \w+ plus",
    r"(?:send\w*|envo[iy]\w*|more) (?:\w+ ){0,2}(?:pics?|photos?|pictures|images?|voice \w+|audios?|vocaux|vocal|"
    r"spoil\w+)",
    r"i (?:do not|never|no longer) (?:get|receive) ~ \w+|je recois plus ~ \w+",
    r"(?:to|will|not|would|it) go away|non stop|bus stop|stop by|unsubscribed|opted",
    r"(?:n )?arrete[sz]? (?:surtout )?(?:pas|jamais)(?: de \w+ \w+)?|(?:j|je dois|je vais|j ai|t as|il|elle|"
    r"doit) arrete\w*",
    r"jamais je me \w+|rater ~ \w+|(?:lui|leur) ai dit ~ \w+ \w+",
    r"laisse\w* (?:pas|jamais) tranquille|(?:te|vous) laisse tranquille|non stop|du stop",
    r"tu (?:m|me) (?:ecris|envoies?|parles?|reponds) plus|me suis des(?:abonne|inscrit)e?|(?:ecris|"
    r"envoie) (?:moi|m en) plus",
]

CUES = {
    "topic": [
        _CONTACT,
        r"stop|unsub\w+|list|alone|opt",
        _CONTACT_FR,
        _MESSAGES_FR,
        r"arrete\w*|cesse\w*|liste|tranquille|paix",
    ],
    "cease": [
        r"(?:stop|quit|cease|discontinue|refrain from|enough|no more|no further|no longer|cut it out|turn off|"
        rf"disable|cancel|end) ~ (?:{_CONTACT}|{_MESSAGES})",
        rf"{_MESSAGES} ~ (?:stop|end|off)|make (?:it|this|them|these) stop|(?:never|not) sign\w* up for",
        r"(?:^|, )(?:please |just )?(?:stop|arretez|no more)(?: please| now| svp| stp)?$|harass\w+|harcelement",
        r"(?:arrete\w*|cesse\w*|stop\w*|suffit|marre|ras le bol|assez|desactive\w*|fin a|inutile de|"
        rf"plus la peine) ~ (?:{_CONTACT_FR}|{_MESSAGES_FR})",
        rf"{_MESSAGES_FR} ~ (?:arrete\w*|cesse\w*)|(?:^|, |donc )plus (?:de|aucun) {_MESSAGES_FR}",
    ],
    "never": [
        rf"(?:do not|never|not|did not) ~ {_CONTACT} ~ (?:again|anymore|ever|in future|anything else)",
        rf"(?:do not|never) (?:ever )?(?:contact|message|text|dm|write to|talk to) me{_ENDS}",
        rf"(?:not|no longer|never) (?:want|wish|interested in) ~ (?:{_MESSAGES}|hear\w* from|receive|contacted|"
        r"these anymore)",
        rf"(?:m|me) (?:{_CONTACT_FR}|parlez?) (?:plus|jamais)|plus (?:jamais |rien )?(?:m |me |etre ){_CONTACT_FR}|"
        rf"{_CONTACT_FR} plus (?:jamais|rien)",
        rf"(?:veux|souhaite|desire) plus ~ (?:recevoir|{_MESSAGES_FR}|entendre parler|te parler|nouvelles)|"
        r"plus rien recevoir|plus la parole|jamais (?:inscrite?|demande)",
    ],
    "remove": [
        r"unsub\w*|opt (?:me )?out|(?:remove|take|drop|delete|get) (?:me|my (?:name|number|details)) ~ (?:list|"
        r"contacts|database|system|this)",
        rf"(?:remove me|take me off){_ENDS}|(?:delete|lose|forget) my (?:number|contact)",
        r"des(?:abonn|inscri)\w+|(?:retire|enleve|supprime|raye|efface|oublie|vire|sorte)[rz]? (?:moi|mon nom|"
        r"mon num\w*|mes coordonnees)|me (?:retirer|enlever|supprimer|rayer) d\w+",
    ],
    "go away": [
        r"leave (?:, )?me (?:, )?(?:\w+ ){0,2}(?:alone|be)|(?:fuck|piss|bugger) off|go away|get lost|"
        r"out of my (?:dms|inbox)|(?:block|report)\w* you",
        r"laissez? (?:, )?moi (?:, )?(?:tranquille|en paix)|(?:fou[st]|foutez|fichez?) moi la paix|"
        r"lachez? moi|degage|casse toi|va t en|(?:te|vous) (?:bloque|signale)r?",
    ],
    "for a while": [
        r"tonight|today|tomorrow|tmrw|later|before \d+|after \d+|until|right now|for now|at night|at work|"
        r"spoilers?|yet",
        r"ce soir|aujourd hui|demain|plus tard|avant \d+\w*|apres \d+\w*|pour l instant|pour le moment|"
        r"la nuit|au boulot|spoil\w*|minutes",
    ],
    "playful": [
        r"blush\w*|haha\w*|lol|lmao|omg|cute|sweet|funny|laugh\w*|teas\w+|flatter\w*|[😂🤣🙈😆😍🥰😘😳]",
        r"rougir|mdr\w*|ptdr\w*|rire|mignon\w*|drole|betises|flatt\w+|taquin\w+|charri\w+",
    ],
}
