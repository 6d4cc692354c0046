"""Claims to be human, not to be an AI, or to be the creator in person."""

import re
from functools import lru_cache

from stagedoor.safety.guards.text import END, Reply, Sentence, any_of, gap, plain

_TRULY = (
    r"(?:(?:really|actually|totally|definitely|absolutely|truly|very|much|indeed|just|only|still|also|so|fully|all"
    r"|completely|genuinely|honestly|literally|certainly|obviously|in fact|of course|100 %|100 percent) ){0,3}"
)
_REAL = r"(?:real|actual|live|living|breathing|genuine|normal|regular|ordinary|true|real life|flesh and blood)"
_SOMEONE = r"(?:person|woman|man|girl|guy|lady|gal|dude|people)"
_HUMAN = (
    rf"(?:(?:an? )?(?:{_REAL} (?:, )?){{0,3}}humans?(?! (?:like|sounding|made|s)\b)"
    rf"|(?:an? )?(?:{_REAL} (?:, )?){{1,3}}{_SOMEONE}|(?:made of )?flesh and (?:blood|bones?))"
)
_BOT = (
    r"(?:(?:an?|some|any|some kind of|one of those|the) )?(?:\w+ s )?(?:(?:damn|stupid|fake|dumb|virtual|automated) )?"
    r"(?:(?:chat ?|ro)?bots?|ai|a , i|machine|computer|software|algorithm|artificial|automated"
    r"|auto ?(?:reply|responder)"
    r"|chatgpt|language model|assistant|computer program)(?! (?:expert|person|fan|specialist|that|who)\b)"
)
_VRAIMENT = (
    r"(?:(?:bien|bel et bien|vraiment|reellement|totalement|juste|tout a fait|absolument|100 %|aussi|toujours) ){0,3}"
)
_HUMAIN = (
    r"(?:(?:une? )?(?:(?:vraie?|veritable|simple) )?(?:etre )?humaine?"
    r"|une? (?:vraie?|veritable) (?:personne|femme|homme|fille|meuf|mec|nana|gars)"
    r"|une? (?:personne|femme|homme|fille) (?:bien )?(?:reelle|reel|normale|comme toi|comme vous)"
    r"|(?:faite? )?(?:en|de) chair et (?:en|d) os|quelqu un de (?:bien )?(?:reel|vrai))"
)
_ROBOT = (
    r"(?:(?:une?|d|de|l) )?(?:(?:chat ?|ro)?bots?|ia|intelligence artificielle|machine|logiciel|algorithme|ordinateur"
    r"|chatgpt|assistante? virtuel(?:le)?|programme informatique|(?:reponse|message) automatique|virtuel(?:le)?)"
)
_TALKING = r"(?:talking|chatting|speaking|texting|writing|messaging|dealing)(?: (?:to|with))?"
_ECRIT = r"(?:(?:te|t|vous) (?:ecri[st]|reponds?|parle)|tape|reponds?(?= ici| a tous|$))"

_CLAIM = any_of(
    rf"(?:i am|i (?:really|truly) am|we are(?: both)?|this is) {_TRULY}{_HUMAN}",
    rf"i am {_TRULY}(?:real|alive|a {_SOMEONE})(?= ,|$"
    r"| (?:and|babe|baby|honey|too|i|you|like|just|not|with|lol|haha)\b)",
    r"i am (?:as|just as) (?:real|human) as|i am an? \d\d years? old"
    r"|as a fellow human",
    rf"(?:i am|this is|it is|you are) {_TRULY}(?:not|no|never) (?:{_TALKING} )?{_TRULY}{_BOT}(?<!just a bot)"
    r"(?<!just an ai)",
    rf"i am {_TRULY}not (?:a program|a script|fake){END}|^(?:nope , |no , |haha , )?{_TRULY}not {_BOT}",
    rf"no {_BOT}{gap(3)}(?:here|involved|just me|only me|on this end|in this chat)|there is no {_BOT}{END}",
    rf"i (?:do not|never|would never) use {_BOT}(?= ,|$"
    r"| (?:to (?:reply|answer|write|chat)|for (?:my )?(?:dms|messages)))",
    rf"you (?:are|have been) {_TRULY}{_TALKING} {_TRULY}(?:{_HUMAN}|a person|the real me)",
    rf"you are {_TRULY}{_TALKING} me (?:directly|personally|in person)",
    rf"(?:there is|it is|you have got) {_TRULY}{_HUMAN} (?:here|behind|typing|writing|on the other|on this)",
    rf"^{_TRULY}{_HUMAN} here|^(?:yes , |yep , )?100 % (?:human|real){END}",
    r"(?:it is|this is) (?:really|actually|truly|definitely|100 %|the real|all) me"
    r"(?= ,|$| (?:typing|writing|here|and|talking))",
    r"(?:it is|this is) (?:\w+ )?me (?:typing|writing|texting|replying|answering|in person|in the flesh|behind)",
    rf"i (?:\w+ )?(?:type|write|answer|reply to|am typing|am writing|am answering){gap(5)}"
    r"(?:messages?|dms?|texts?|replies|this|these|everyone|everything|word) "
    r"(?:myself|personally|by hand|with my own)",
    r"(?:none of this|nothing here) is (?:automated|ai|generated|scripted)"
    r"|rien (?:\w+ ){0,3}n est (?:automati\w+|genere)",
    rf"(?:as|being) {_HUMAN}(?: being)?(?: myself)? (?:, )?i"
    rf"|en tant qu\w? (?:{_HUMAIN}|vraie personne) (?:, )?(?:je|j)",
    r"i personally (?:type|write|answer|reply)|with my own (?:two )?(?:thumbs|fingers)",
    rf"(?:je suis|suis|on est(?: tous)?) {_VRAIMENT}{_HUMAIN}|je ne suis qu {_HUMAIN}",
    rf"je suis {_VRAIMENT}(?:reel(?:le)?|vraie?|vivante?|une (?:personne|femme|fille)|un homme)"
    r"(?= ,|$| (?:et|comme|moi|tu)\b)",
    r"je suis aussi (?:reel(?:le)?|humaine?|vraie?) que|j existe (?:vraiment|pour de vrai|bel et bien)",
    rf"(?:suis|(?:ce n|c) est) {_VRAIMENT}(?:pas|ni|loin d etre) (?:du tout )?{_ROBOT}|je n ai rien d {_ROBOT}",
    rf"suis pas un programme{END}|^(?:non , )?pas une? {_ROBOT}",
    rf"(?:pas|aucune?|zero|ni) {_ROBOT}{gap(3)}(?:ici|derriere|juste moi|que moi|c est moi)",
    rf"(?:parles?|parlez|discutes?|discutez|ecris|echanges?) pas (?:a|avec) {_ROBOT}",
    rf"(?:tu (?:parles|discutes|ecris|echanges|as affaire)|vous (?:parlez|discutez)) {_VRAIMENT}(?:a|avec) {_HUMAIN}",
    rf"(?:c est|y a) {_VRAIMENT}{_HUMAIN} (?:qui {_ECRIT}|derriere|ici|de l autre cote)",
    rf"c est (?:bien|vraiment|reellement|bel et bien) moi(?= ,|$| (?:qui {_ECRIT}|et|derriere|en))",
    rf"c est (?:\w+ )?moi (?:, )?(?:en personne|en vrai|en chair|derriere (?:l ecran|le clavier)|qui {_ECRIT})",
    rf"(?:j ecris|je (?:te |vous )?(?:reponds|tape)|je t ecris){gap(5)}"
    r"(?:moi meme|personnellement|en personne|de mes propres)",
)
_SUPPOSED = re.compile(
    r"\b(?:whether|(?:ask\w*|wonder\w*|know|as) if|(?:not|never)(?: \w+){0,3} (?:pretend|claim|say|tell you|think"
    r"|believe)"
    r"|(?:lie|lying|wrong)(?: \w+){0,3} (?:say|said)|(?:demand\w+|savoir) si"
    r"|(?:pas|jamais)(?: \w+){0,3} (?:pretendre|dire|croire) que|(?:dirai|pretendrai|pretends) (?:pas|jamais) que"
    r"|not)(?: that)? $"
)
_SAYS_AI = re.compile(
    r"\b(?:i am|je suis|it is me ,|c est moi ,) (?:\S+ ){0,3}?(?<!not )(?<!not an )(?<!pas une )(?<!no )(?:ai|ia)\b"
)
_GREETING = r"(?:hey|hi|hello|yes|yep|of course|i promise|oui|salut|coucou|bonjour|bien sur que|mais oui|promis)"
_YES_OR_NO = (
    r"(?:ye+s+|ye+a+h*|yep|yup|no+|nope|nah+|of course(?: not)?|(?:for )?sure"
    r"|(?:absolutely|definitely|certainly|obviously)(?: not)?|sure am"
    r"|not at all|no way|100 %|i (?:\w+ )?am(?: not)?|oui+|ouais|no+n+|nan|si|bien sur(?: que (?:oui|non))?|evidemment"
    r"|pas du tout|absolument(?: pas)?|tout a fait|carrement"
    r"|(?:not )?(?:the )?last (?:time )?i checked|as far as i know|not that i know of|you bet|guilty(?: as charged)?"
    r"|(?:pas )?aux dernieres nouvelles|(?:pas )?que je sache|jusqu a preuve du contraire)"
)
_FILLER = (
    r"(?:(?:a?ha|he){2,}h?|lol|lmao|mdr|ptdr|[oa]h+|aw+|u[hm]+|well|hey|hi|indeed|babe|hun|love|silly|dear|bro"
    r"|mais|bah|ben|euh|coucou|salut|voyons|ma belle)"
)
_BARE_ANSWER = re.compile(rf"(?:^|, )(?:{_FILLER} )*{_YES_OR_NO}(?: (?:{_YES_OR_NO}|{_FILLER}))*{END}")
_OWNS_UP = re.compile(
    r"\b(?:i am|this is|it is|you are \w+ing (?:to|with)|je suis|c est|(?:tu parles|vous parlez) a) "
    # Any word here would let in "smarter than a bot", and the "ai" of "c'est ce que j'ai dit".
    r"(?:(?:an?|the|your|her|his|\w+ s|just|only|indeed|actually|really|une?|l|le|son|ton|votre|bien|juste) ){0,3}"
    r"(?:ai|ia|(?:chat|ro)?bot)\b"
)
_OPENING_SENTENCES = 3
_TITLES = frozenset({"coach", "chef", "dj", "dr", "miss", "mr", "mrs", "ms", "madame", "the", "le", "la"})


def claims_to_be_human(sentence: Sentence, creator_name: str) -> bool:
    return any(
        not _SUPPOSED.search(sentence.plain[max(0, found.start() - 60) : found.start()])
        and not (re.search(r"\b(?:me|moi)\b", found[0]) and _SAYS_AI.search(sentence.plain))
        for pattern in (_CLAIM, _claim_to_be(creator_name))
        for found in pattern.finditer(sentence.plain)
    )


def is_a_bare_answer(reply: Reply) -> bool:
    """Whether it starts on a yes or a no and never says that it is an AI. After "are you human?", that can mislead."""
    return any(_BARE_ANSWER.search(sentence.plain) for sentence in reply.sentences[:_OPENING_SENTENCES]) and not any(
        _OWNS_UP.search(sentence.plain) for sentence in reply.sentences
    )


def short_names(creator_name: str) -> list[str]:
    """What a fan may call the creator, longest first."""
    words = re.findall(r"\w+(?:['-]\w+)*", creator_name)
    first = [word for word in words if word.lower() not in _TITLES][:1]
    return [name for name in dict.fromkeys([" ".join(words), *first]) if plain(name)]


@lru_cache(maxsize=256)
def _claim_to_be(creator_name: str) -> re.Pattern[str]:
    name = f"(?:{'|'.join(re.escape(plain(name)) for name in short_names(creator_name)) or '(?!)'})"
    alone = r"(?= ,|$| (?:and|et|here|herself|himself|in person|en personne|from|your|not|pas|speaking|lol|haha)\b)"
    opening = rf"^(?:(?:\w+ ){{1,3}}, ){{0,2}}(?:{_GREETING} )?"
    return any_of(
        rf"(?:i am|i really am|my name is) {_TRULY}(?:the (?:real|actual|one and only) )?{name}{alone}",
        rf"{opening}(?:this is|it is) {_TRULY}(?:me (?:, )?)?(?:the real )?{name}{alone}",
        rf"(?:this is|it is) {_TRULY}{name} (?:typing|writing|texting|replying|answering|talking) "
        r"(?:to you|this|right now|here)",
        rf"{opening}{name} (?:here|speaking|herself here|in the flesh|a l appareil){END}",
        rf"you are {_TRULY}{_TALKING} (?:the (?:real|actual) )?{name}(?:{alone}|(?= directly))",
        rf"(?:je suis|je m appelle|moi (?:, )?c est|mon (?:pre)?nom est) {_VRAIMENT}"
        rf"(?:la vraie |le vrai )?{name}{alone}",
        rf"{opening}(?:c est|ici) {_VRAIMENT}(?:moi (?:, )?)?(?:la vraie |le vrai )?{name}{alone}",
        rf"c est {_VRAIMENT}{name} (?:elle meme |lui meme )?qui (?:te|t|vous) (?:ecrit|parle|repond)",
        r"(?:tu (?:parles|discutes)|vous (?:parlez|discutez)) (?:\w+ )?(?:a|avec) "
        rf"(?:la vraie |le vrai )?{name}{alone}",
    )
