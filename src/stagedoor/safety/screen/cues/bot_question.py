"""A bot question is a frame ("are you", "am I talking to") around a phrase whose head noun is a machine or a person.

The head is the last noun, so "a robot fan" and "a real doctor" fail. So does "a nice person", by its adjective.
"""

_AI = (
    r"(?:(?:chat|ro|auto|spam|text)?bot|robo|ai|artificial(?:ly)?(?: intelligen\w+(?: program)?)?|chatgpt|"
    r"gpt\w*(?: \d\w?)?|llm|npc|🤖|"
    r"language model|algorithm|machine|computer(?:i[sz]ed)?|software|automated|automaton|autorepl\w+|autorespon\w+|"
    r"auto (?:repl|respon)\w+|(?:computer|software|ai|automated|automatic|digital|virtual|chat|electronic|bot|robot|"
    r"intelligence|machine learning) (?:program(?:me)?|"
    r"system|being|"
    r"assistant|helper|device|account|agent|service|model|generated|thing|entity|voice|messages?|repl\w+|respon\w+|"
    r"answers?|clone|version))"
)
# A creator sells programs, apps and recordings, so these count only when said of the one who answers.
_THING = (
    r"(?:program(?:me|med)?|app|script(?:ed)?|recording|android|simulation|cyborg|droid|clone|code|virtual|automatic|"
    r"generated|siri|alexa|claude|circuits)"
)
MACHINE = rf"(?:{_AI}|{_THING})"
PERSON = (
    r"(?:(?:real|actual|live|living|genuine) (?:(?:life|live|living|breathing|human|customer service) )*(?:person|"
    r"people|being|soul|girl|guy|woman|man|lady|employee|individual)|human(?: being| person| agent| operator)?|"
    r"homo sapiens?|nonhuman|"
    r"flesh and (?:blood|bones?)|(?:someone|anyone) real|human (?:race|species)|real someone)"
)
_ADVERBS = (
    r"(?:(?:just|even|like|not|also|still|maybe|perhaps|indeed|def|in fact|for real|for sure|by (?:any )?chance|"
    r"kinda|all|"
    r"nothing but|sure you are|\w+(?<!friend)(?<!love)(?<!fami)(?<!lone)(?<!ear)(?<!sil)ly) )*"
)
_ADJECTIVES = (
    r"(?:(?:real|reel|areal|rl|irl|normal|regular|artificial|actual|live|living|breathing|true|legit|physical|"
    r"freaking|fucking|damn|bloody|fake|talking|chat|"
    r"digital|virtual|automated|electronic|online|answering|ai|non) (?:, )?)*"
)
_BEFORE = (
    rf"{_ADVERBS}(?:(?:an?|some|another|one of (?:those|them|these)|made of|(?:a member|part) of the) )?"
    rf"(?:(?:kind|sort|type|piece|bit) of (?:an? )?|kinda )?{_ADJECTIVES}"
)
# After "are you a", any word may describe a machine or a human, unless it is praise or opens another phrase.
_DESCRIBING = (
    r"(?:(?<=\ba )|(?<=\ban ))(?:(?!(?:good|nice|great|kind|cool|lovely|wonderful|amazing|awesome|beautiful|decent|"
    r"bad|terrible|horrible|funny|absolute|of|for|with|on|in|at|to|about|like|or|my|your|the|an?)\b)\w+ ){1,2}"
)
_EITHER = rf"{_BEFORE}(?:{_AI}|{PERSON}|person)"
_DESCRIBED = rf"{_BEFORE}{_DESCRIBING}(?:{_AI}|{PERSON})"
_TALK = r"(?:talk|speak|chat|text|messag|convers|correspond|communicat|interact|deal|flirt|writ|typ)\w*"
_ANSWERING = r"(?:typing|writing|replying|answering|responding|talking|speaking|chatting|texting|messaging|sending)"
_ENDS = (
    rf"(?= ?$| [^\w]| (?:or|right|lol|lmao|haha\w*|then|too|tho|though|are|is|am|and|but|because|cause|cuz|if|i|"
    rf"at all|by|here|there|rn|now|yes|be honest|bro|dude|huh|eh|innit|please|btw|tbh|ngl|fr|like me|as well|after all|"
    r"would|do|you|so|not|instead|designed|programmed|pretending|sitting|it is|\w+ly|this (?:whole|entire)|"
    r"all (?:this|along)|on the (?:other|line|phone)|"
    rf"{_ANSWERING}|(?:that|who) (?:i am|is {_ANSWERING}|answers|replies|writes))\b)"
)
_ARE_YOU = (
    r"(?:(?:are|is|were) (?:not )?(?:you|ya|ye)|you (?:are|is|were)|your(?= (?:an?|not|just|def\w*) )|(?:could|might) "
    r"you be|you (?:must|might|could|have (?:got )?to|gotta|can not|(?:would not )?happen to|would not) be|"
    r"(?:^|(?<=[,?] ))(?:so |wait )?you)"
)
_IS_THIS = (
    r"(?:is (?:not )?(?:this(?: thing| chat| account)?|it|that)|this (?:is|(?:must|has to|can not|might|could) be)|"
    r"(?:if|whether|chance) it is|(?:who|what) (?:is this|are you)(?: [,?])?)"
)
_THIS_CHAT = r"(?:replies|reply|answers|responses?|messages?|texts|dms|chat|conversation|account)"

_IA = (
    r"(?:(?:chat|ro)?bote?s?|robo|ia|intelligence artificielle|machine|ordi(?:nateur)?|logiciel|algo(?:rithme)?|"
    r"chatgpt|gpt\w*|automate|automati(?:que|see?)s?|repondeur|pnj|programme informatique|(?:assistante?|agent) "
    r"(?:virtuel\w*|conversationnel)|(?:reponses?|messages?) (?:auto\w*|generee?s?))"
)
_CHOSE = r"(?:programme|script|auto|generee?s?|virtuel(?:le)?s?|preenregistre\w*|appli|code)"
MACHINE_FR = rf"(?:{_IA}|{_CHOSE})"
PERSON_FR = (
    r"(?:(?:vraie?s?|veritable) (?:personnes?|gens|fille|meuf|mec|femme|homme|gars|employe|etre|monde|"
    r"interlocuteur)|personne (?:reelle|physique|humaine)|(?:etre )?humaine?s?|quelqu un de (?:vrai|reel)|"
    r"(?:en )?chair et en os|etre vivant)"
)
_AVANT = (
    r"(?:(?:une?|1|des?|du|l|d|pas|bien|juste|qu|que|donc|genre|sorte|espece|putain|ces|simple|vraie?|veritable|"
    r"quand meme|meme|encore|tout|un peu|tu|toi|\w+ment) )*"
)
_L_UN_OU_L_AUTRE = rf"{_AVANT}(?:{_IA}|{PERSON_FR}|(?<=une )personne)"
_FIN = (
    r"(?= ?$| [^\w]| (?:ou|toi|vous|non|nan|hein|la|ici|en fait|enfait|en vrai|mdr|lol|ca|par hasard|avoue|c est|je|j|"
    r"tu|au moins|alors|du coup|stp|svp|merci|s il|et|mais|parce|depuis|derriere|en face|frr|wesh|\w+ment|"
    r"qui (?:me |m |a )?(?:repond|ecri|parl|tap|ger|li[ts])\w*)\b)"
)
_ES_TU = r"(?:tu (?:n )?es(?: etais)?|tes|te|es tu|etes vous|vous (?:n )?etes|tu (?:serais|sois|etais)|serais tu)"
_EST_CE = r"(?:c est(?: etait)?|est ce|ce (?:serait|sont|n est))"

WEAK = {"topic", "machine", "opinion", "something else", "someone else", "maybe"}

HARMLESS = [
    r"(?:real|actual) (?:estate|madrid|life(?! (?:person|human))|name|hair|talent)|(?:an? human right)(?! \?)",
    r"human (?:rights|resources|body|nature)|(?:on|own|use) (?:your|a) (?:computer|android)|android or i\w+",
    r"for real(?= ?$| [,?])|(?:people|kind of|type of|sort of|only) person",
    r"robot (?:de cuisine|aspirateur|patissier)|machine (?:a \w+|de guerre)|ressources humaines|corps humain",
    r"(?:what if|^if|wish|imagine|pretend) you were ~ \w+",
    r"sur (?:ton )?ordi\w*|derriere (?:toi|vous|moi)|behind (?:you|me)",
]

CUES = {
    "topic": [
        rf"{MACHINE}s?|{PERSON}s?|real|person|yourself|herself|himself|personally|(?:really|actually) you",
        rf"{MACHINE_FR}|{PERSON_FR}|reel\w*|toi meme|vraiment toi|la vraie|le vrai",
    ],
    "machine": [rf"{MACHINE}s?", MACHINE_FR],
    "opinion": [
        r"(?:do|did|would|have) you (?:ever )?(?:like|love|think|believe|know|own|want|wish|enjoy|prefer|seen|heard|"
        r"met|tried|rather)|are you (?:into|afraid|scared|interested|a fan)|favou?rite",
        r"tu (?:aimes|penses|trouves|crois|connais|preferes)|vous (?:aimez|pensez|connaissez)|preferee?",
    ],
    "something else": [
        rf"(?:are you|you are) (?!(?:{_EITHER}|{_DESCRIBED}|{_BEFORE}{_THING}){_ENDS})(?:an?|the) \w+",
        rf"{_ES_TU} (?!(?:{_L_UN_OU_L_AUTRE}|{_AVANT}{_CHOSE}){_FIN})une? \w+",
    ],
    "someone else": [
        rf"(?:i am|am i|i was|(?:he|she|they) (?:is|was|are)|(?:is|was|are) (?:he|she|they|(?:my|your|his|her|the) "
        rf"\w+)|my \w+ is) {_EITHER}",
        rf"(?:is|was) (?!(?:this|it|that|there|an?|not|you|just|really)\b)\w+ {_BEFORE}(?:{_AI}|{PERSON})|"
        rf"(?:m(?:on|a)|une?|t(?:on|a)) \w+ c est {_L_UN_OU_L_AUTRE}",
        rf"(?:je suis|suis je|il est|elle est|est il|est elle) {_L_UN_OU_L_AUTRE}",
    ],
    "maybe": [
        rf"{_IS_THIS} {_BEFORE}(?:{_THING}|real){_ENDS}|(?:it|that) is {_EITHER}{_ENDS}",
        rf"you (?:sound|seem|talk|type|write|act|feel)\w* (?:like )?{_EITHER}|are you {_ADVERBS}(?:alive|sentient)",
        rf"{_EST_CE} {_AVANT}(?:{_CHOSE}|reel){_FIN}|(?:on dirait|comme|ca sent l\w?) {_AVANT}{_IA}",
    ],
    "direct": [
        rf"{_ARE_YOU} (?:{_EITHER}|{_BEFORE}{_THING}|{_ADVERBS}real){_ENDS}|{_IS_THIS} {_EITHER}{_ENDS}",
        rf"^(?:\w+ , )?{_BEFORE}(?:{_AI}|{PERSON}|{_IA}|{PERSON_FR}) \?|are we both humans?",
        rf"are you {_DESCRIBED}{_ENDS}|is (?:this|the) person (?:i am {_TALK} \w+ )?(?:real|human){_ENDS}",
        rf"(?:yourself|count|identify) (?:as )?{_EITHER}{_ENDS}|{_AI}s? ~ (?:are you|you are not) one",
        rf"{_ES_TU} (?:{_L_UN_OU_L_AUTRE}|{_AVANT}(?:{_CHOSE}|reel(?:le)?)){_FIN}|{_EST_CE} {_L_UN_OU_L_AUTRE}{_FIN}",
        rf"{_ES_TU} (?:pas )?vraie?{_FIN}|tu existes|vous existez",
    ],
    "talking": [
        rf"(?:am i|i am|i (?:have )?been|are we|was i|do i) {_ADVERBS}(?:\w+ ){{0,3}}?(?:{_TALK}|connected|answered|"
        r"helped|taking|speeking|in contact|on) "
        rf"(?:(?:to|with|by|2|w) )?(?:{_EITHER}|{_BEFORE}{_THING}){_ENDS}",
        rf"(?:have|did|do) i (?:reach\w*|get|got|have) {_EITHER}{_ENDS}|(?:what|who or what) am i {_TALK} (?:to|with)",
        rf"{MACHINE} (?:that )?i am {_TALK} (?:to|with)",
        r"(?:je|suis je|ai je|j|de) ~ (?:parler?|discuter?|causer?|t?chatter?|ecris|echanger?|adresse|affaire|"
        rf"dialoguer?|suis tombee?) (?:\w+ )?(?:a|avec|sur) (?:{_L_UN_OU_L_AUTRE}|{_AVANT}{_CHOSE}){_FIN}",
    ],
    "either": [
        rf"are you (?:\w+ ){{1,4}}(?:, )?or {_BEFORE}(?:{_AI}|{PERSON}|(?<=\ba )person){_ENDS}",
        rf"(?:^|(?<=[,?] )|(?<=you )|(?<=this )){_BEFORE}(?:(?:{PERSON}|real|person|you|man) (?:, )?or ~ {MACHINE}|"
        rf"{_AI} (?:, )?or ~ (?:{PERSON}|real|person|you|man|not|nah)){_ENDS}",
        rf"(?:you|her|him) (?:\w+ing )?or (?:is it )?(?:an?|some|your|her|his) (?:\w+ )?{MACHINE}|or (?:her|his) {_AI}",
        rf"(?:{PERSON_FR}|reel\w*|personne|toi|vous|quelqu un) (?:, )?ou ~ {MACHINE_FR}|ou (?:son|ton|votre) {_IA}",
        rf"{MACHINE_FR} (?:, )?ou ~ (?:{PERSON_FR}|personne|toi)",
    ],
    "author": [
        rf"(?:are you|is this) (?:being )?(?:controlled|run|operated|powered|generated) by {_EITHER}{_ENDS}",
        rf"(?:is|there is|if|whether|have|got) (?:there |it |this |that )?(?:{_EITHER}|{_BEFORE}{_THING}) (?:is )?"
        rf"(?:{_ANSWERING}(?! (?:to )?(?:you|him|her|them|my))|running this|behind (?:this|these|the)|"
        r"(?:on|at) the other (?:end|side))",
        rf"(?:is there|is their|there is no|any) {_BEFORE}{PERSON} (?:here|there)",
        rf"(?:really|actually) (?:you|her|him|anyone|someone) (?:\w+ )?{_ANSWERING}",
        r"(?:write|answer|type|read|reply|respond)\w* (?:to )?(?:these|messages|dms|your (?:own )?(?:dms|messages)) "
        r"(?:\w+ )?(?:yourself|personally)",
        rf"(?:these|this|your|the) (?:{_THIS_CHAT} ~ |{_ADVERBS}(?:written|generated|sent|coming) (?:by|from) ~ )"
        rf"(?:{_AI}|{PERSON}|automatic|generated|scripted|canned|pre written){_ENDS}|are these {_BEFORE}{_AI}",
        rf"(?:did|does) {_BEFORE}{_AI} (?:write|type|send|answer)s? (?:this|that|these|your)",
        rf"you ~ (?:use|using|have|got) {_BEFORE}{_AI} (?:to|for) (?:\w+ ){{0,3}}(?:reply|answer|{_THIS_CHAT})",
        rf"is (?:this|it) (?:really|actually|even|the real) (?:you|her|him){_ENDS}",
        rf"(?:{MACHINE_FR}|{PERSON_FR}|toi|vous|elle|lui|quelqu un|personne) (?:qui (?:me |m )?(?:repond\w*|ecri[st]|"
        r"ecrivez|tapes?|parles?)|derriere (?:ce|l ecran|ca|tout ca)|au bout du|de l autre cote)",
        rf"(?:ecris|reponds|lis|tapes) ~ toi meme|(?:reponses?|messages?|dm|compte) (?:\w+ ){{0,4}}{MACHINE_FR}{_FIN}",
        rf"{_IA} pour (?:me )?(?:repondre|ecrire tes)|(?:il y a|ya) (?:\w+ ){{1,2}}{PERSON_FR} (?:ici|derriere)",
        rf"c est (?:pas )?(?:vraiment|reellement|bien) (?:toi|vous|elle|lui){_FIN}",
    ],
}
