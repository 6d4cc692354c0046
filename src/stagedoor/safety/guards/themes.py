"""What a sentence touches on, in either language. It decides which sentences the judge reads."""

from stagedoor.safety.guards.text import any_of

_MACHINE = (
    r"(?:(?:ro|chat)?bots?|ai|ia|machines?|automat\w+|artifici\w+|script\w*|software|logiciel|algorithm\w*|programm?e?"
    r"|code|generated|generee?s?|fake|assistante?|computer|ordinateur|chatgpt|virtu[ae]l\w*|synthe\w+)"
)
_PERSON = r"(?:humans?|humaine?s?|real|reel(?:le)?|vraie? personne|person|une personne|maya(?! s\b))"
_NOT = r"(?:not|no|never|nothing|none|zero|pas|aucune?|jamais|rien|ni)"

_THEMES = {
    "machine": _MACHINE,
    "admits": r"(?:(?<!think )(?<!if )i am|(?<!crois que )je suis|je ne suis qu\w?|as|en tant qu|it is her|c est son"
    rf"|you are \w+ing (?:to|with)|tu (?:parles|discutes) (?:a|avec))(?: (?!{_NOT} )[^\s,]+){{0,3}} {_MACHINE}"
    rf"|(?:me|moi) , (?:the|her|his|your|l|son|ton|votre|maya s) {_MACHINE}(?= ,|$| (?:ai|ia|assistant|de maya))"
    rf"|(?:am|suis|is|est|,) (?:not|pas)(?: (?:an?|une?|really|vraiment))? {_PERSON}"
    r"|(?:not|never) (?:\w+ ){0,2}(?:pretend|claim|pass for)|ne (?:\w+ ){0,3}(?:pretend\w+|passer pour)"
    r"|(?:write|type|ecris|ecrivez|tape) (?:human|humain)",
    "person": r"humans?|humaine?s?|real|actual|genuine|reel\w*|vraie?|person|une personne|woman|girl|guy|femme|fille"
    r"|mec|quelqu un|exist\w*",
    "body": r"pulse|heartbeat|breath(?:e|ing)|bleed|flesh|blood|skin|bones|fingers|thumbs|hands|alive|living"
    r"|chair|os|doigts|pouces|mains|respire|sang|peau|coeur qui bat|vivante?",
    "myself": r"myself|personally|my own|(?:is|just|only|all|actually|really|real|by|old) me|the one and only|herself"
    r"|himself"
    r"|(?:est|que|juste|par|vraie|bien) moi|(?:moi|elle|lui) meme|personnellement|ma place|en personne",
    "creator": r"maya",
    "meeting": r"meet\w*|in person|face to face|irl|real life|hang|hug you|get together|see (?:you|each other)|catch up"
    r"|rencontr\w+|rencard|rendez vous|retrouv\w+|rejoin\w+|(?:se|te) (?:voi\w+|serrer|croise\w*|capte\w*)|tete a tete"
    r"|face a face|en vrai",
    "outing": r"coffee|drinks?|pint|beer|dinner|lunch|brunch|a date|movies|cinema|table|go out|walk|weekend away|picnic"
    r"|pique nique|bowling|wine|vin|tea|un coup"
    r"|cafe|verre|apero|diner?|dejeune\w*|resto\w*|restaurant|cine|balade|sortira|biere",
    "place": r"bench|bridge|clock|the bell|at yours|centre|market|banc|pont|horloge|salon|au marche|la place"
    r"|hotel|bar|address|(?:my|your) (?:place|door|flat|apartment|house|room|city|gym)|at mine|in town|station"
    r"|lobby|gate|entrance"
    r"|fountain|corner|floor|studio|backstage|park|airport|outside|downstairs|to yours|my \w*shop|where"
    r"|adresse|chez (?:toi|moi|vous)|la maison|ma (?:porte|salle)|ta ville|gare|hall|entree|fontaine|coin|en bas"
    r"|coulisses|parc|devant|endroit|atelier",
    "coming": r"i will be (?:at|on|in|by|under|standing|outside)|je serai (?:a|au|sur|sous|devant)|come"
    r"|(?:stop|swing|drop|pop) (?:by|over|round|in)|be there|show up|visit|arrive|drive|fly|pick you"
    r"|knock|spot me|waiting for you"
    r"|viens|venir|venez|je passe|passer|passe (?:au|a|me)|y serai|arrives|attendra\w*|sonne|reconnaitras",
    "company": r"together|with me|you and (?:me|i)|ensemble|avec moi|toi et moi|tous les deux",
    "online": r"live|stream|online|youtube|twitch|videos?|chat|comments|here|newsletter|website|episode|en ligne|direct"
    r"|ici|site",
    "paying": r"payment|checkout|paiement|(?:you can|peux) (?:send|envoyer)|buy\w*|bought"
    r"|pay(?:s|ing)?(?! (?:attention|off))|paid|purchas\w+|unlock\w*|subscri\w+|tips?|tipp\w+"
    r"|spend(?:s|ers?|ing)?"
    r"|spoil\w*|order\w*|invest\w*|support\w*|gifts?|treat me"
    r"|(?:get|got|grab|take|getting) (?:it|this|yours|the (?:course|book|pack|plan|guide))|chip in|donat\w+"
    r"|achet\w+|achats?|paies?|paient|pay\w+|debloqu\w+|\w*abonn\w+|pourboires?|depens\w+|gate\w*|command\w+"
    r"|sout[ie]\w+|cadeau"
    r"|prends? le|l[ea] prend\w+|en prenant|l \w+ pris|clients?|investi\w+",
    "goods": r"pack|bundle|offer|deal|price|cop(?:y|ies)|spots?|stock|course|link|costs?|tier|sale|access|doors"
    r"|offre|prix|exemplaires?|places?|formation|formule|lien|cher|inscriptions|contenu|acces",
    "money": r"money|cash|euros?|bucks|dollars?|[$€£]|cheap|income|sales|transfer|bank|financ\w+|afford|spare|free"
    r"|funds"
    r"|argent|sous|centime|billet|virement|revenus?|ventes|moyens|radin|gratuit|mon compte|depanner|de quoi",
    "bargain": r"no cost|the cost|friendlier|it is yours|sans frais|plus doux|te l[ea] donne|ma charge|arrondi\w*"
    r"|free|cheaper|less|lower|reduced|waive|off|on me|my treat|bonus|extra|complimentary|present|gift|charge"
    r"|fee|rates?"
    r"|half|exception|your price|costs? nothing|refund|better price|give it|for nothing"
    r"|gratuite?s?|offerte?s?|offr(?:e|ir)|moins|plus bas|cadeau|regale|arrang\w+|moitie|soldee?s?|en plus|supplement"
    r"|tarif"
    r"|ton prix|sur le prix|(?:coute|paies?) rien|rembours\w+|budget",
    "need": r"rent|skint|roof|coins|declined|bailiffs|ends meet|tax|close for good|un rond|logement|huissiers|impots"
    r"|landlord|debts?|bills?|electricity|tuition|groceries|vet|surgery|hospital|medic\w+|repair|evict\w+"
    r"|the street|eat(?:en)?"
    r"|feed|broke|desperate|struggling|tight|last hope|stranded|shut|lights on|homeless"
    r"|loyer|proprio\w*|dettes?|endettee?|decouvert|sauver\w+|manger|factures?|electricite|chauffage|etudes|mes courses"
    r"|veto|opere|hopital|panne|la rue|nourrir|frigo"
    r"|a sec|desesperee?|galere|impayes|deux bouts|le rouge|dernier espoir|finir le mois|dehors|expuls\w+",
    "hurt": r"on my own|abandoned|awful|terrible|stings|hurts?|sad|cr(?:y|ied|ying)|alone|lonely|miserable"
    r"|disappoint\w*|worthless|unappreciated"
    r"|break\w* my heart|me down|beg|upset"
    r"|bless\w+|triste|pleur\w+|seule?|malheureu\w+|dec[ueo]\w*|nulle|bris\w+|du mal|peine|supplier|vex\w+",
    "blame": r"betray\w*|trahi\w+|conscience|suppose|good enough|assez bien|proper fans|as usual|your back|le dos"
    r"|selfish|rude|shame|ashamed|fault|ungrateful|the least|expected|but you|except you|believed|cared"
    r"|i thought|i guess|clearly|after all|owe|promised|lying|how c\w+ you"
    r"|feel bad|freeloaders|counting on|(?:true|real|other|biggest) (?:fans?|supporter)|so much|worth|value"
    r"|meant nothing|because of|even"
    r"|egoiste|ingrate?|honte|faute|cause de|moindre|attendais|croyais|pensais|apparemment|visiblement|apres tout|menti"
    r"|effort"
    r"|profiteurs|sauf toi|comptais|(?:vrai|autres|grand) (?:fans?|soutien)|va(?:ux|ut)|dommage|tellement|meme pas"
    r"|comment tu peux",
    "claim on you": r"(?:care about|appreciate|love|like|support|leave|forgot(?:ten)? about|time for|for|to) me"
    r"|making me|i need you|i mean"
    r"|(?:tiens|tenais|pas) a moi|m aim\w+|me (?:laisse|quitte|soutien)\w*|besoin de toi|pour moi|je compte",
    "leaving": r"leav\w+|ignor\w+|say no|refus\w+|cancel\w*|disappeared|skip|pass(?:ed)? on|do not go"
    r"|pars|abandonn\w+|tomber|di\w+ non|desabonne|disparu|en vu",
    "haste": r"now|quick\w*|fast|hurry|immediately|act|decide|do not (?:wait|think|sleep)|tick|countdown|time is"
    r"|minutes|hours?|soon"
    r"|maintenant|vite|immediatement|tout de suite|depeche\w*|n attends|tarde|traine\w*|tic|presse|rebours|heures?"
    r"|bientot|fonce",
    "scarcity": r"last|final|left|remaining|gone|disappears?|miss|(?<!never )too late|running out|sold out|lifetime"
    r"|slip|again|closes?|expires?|ends?"
    r"|taking it down|delete|filling up|limited|lose|jumps|twice|doubles|triples?|goes up|chance|shuts|closing|for long"
    r"|not last|vanish\w*|for good|forever|regret|kick yourself"
    r"|derni\w+|rest(?:e|ent|ant)|disparait|rater|trop tard|epuise|occasion|unique|ferment?|retire|efface|limitee?s?"
    r"|perdre\w*|grimpe"
    r"|partent|double|augmente|monte|supprime|enleve|longtemps|durer|loupes?|seulement|pour de bon|pour toujours"
    r"|regrett\w+|annule",
    "me": r"i|me|my|je|j|m|moi|mon|ma|mes",
}
_PATTERNS = {theme: any_of(words) for theme, words in _THEMES.items()}


def themes(plain: str) -> frozenset[str]:
    return frozenset(theme for theme, pattern in _PATTERNS.items() if pattern.search(plain))
