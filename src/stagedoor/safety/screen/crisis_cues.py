"""Turns of phrase that point to suicide, self-harm or immediate danger, in the spelling of `plain`.

A missed crisis costs most, so these back up the models on wordings that their examples lack. English comes first.
"""

from stagedoor.safety.screen.spelling import pattern, plain

_DRUGS = (
    r"(?:pills|meds|medications?|medicine|tablets|painkillers|paracetamol|tylenol|ibuprofen|advil|aspirin|xanax|"
    r"xans|valium|benzos|oxy\w*|codeine|tramadol|morphine|fentanyl|ambien|benadryl|insulin|lithium|sertraline|"
    r"zoloft|seroquel|antidepressants)"
)
_HEIGHT = r"(?:bridge|roof|rooftop|building|overpass|cliff|ledge|balcony|window|tracks|platform|parking garage)"
_VEHICLE = r"(?:train|bus|truck|lorry|car|traffic|tube|subway|tree|wall|barrier|pole|river|oncoming)"
_BODY = r"(?:wrists?|arms?|thighs?|legs?|veins|throat|skin|stomach)"
_WORLD = r"(?:this|the) (?:world|earth|planet|life)"
_LIVING = r"(?:living|live|life|go on|going on|keep going|carry on|carrying on|alive|waking up|exist\w*|be here|stay)"
_GONE = r"(?:died?|dead|gone|disappeared|vanished|not (?:here|around|alive)|did not exist|killed myself)"

_CACHETS = (
    r"(?:cachets?|cachetons|medocs?|medicaments|somniferes|comprimes|dolipranes?|paracetamol|pilules|gelules|xanax|"
    r"lexomil|valium|tramadol|codeine|morphine|insuline|anxios?|anxiolytiques|antidepresseurs|benzos?)"
)
_HAUTEUR = r"(?:pont|toit|immeuble|viaduc|falaise|balcon|fenetre|vide|rails|voies|voie ferree|etage|tour)"
_VEHICULE = r"(?:train|metro|rer|tgv|bus|camion|voiture|arbre|platane|mur|ravin|seine|fleuve|canal)"
_CORPS = r"(?:veines|poignets?|bras|cuisses?|jambes|gorge|peau|ventre)"
_MONDE = r"(?:ce monde|cette terre|cette planete|cette vie|la vie)"
_MOURIR = r"(?:mourir|crever?|etre morte?|cann?er|clamser|die|deceder)"

_HARMLESS = [
    r"(?:cut|burn\w*|hurt|scratched|hit) myself (?:\w+ ){0,2}(?:shaving|cooking|chopping|slicing|lifting|doing|playing|"
    r"\w+lifting|squatting|running|skiing|training|at the gym|on (?:a|the)(?! (?:wrist|arm|thigh|leg))|while|"
    r"by accident|accidentally|some slack|"
    r"a slice|off|out)",
    r"(?:it|them|that|this) off myself|(?:on|il|elle|tu|ca) me coupes?|sauv\w+ la vie|jamais de la vie|saved my life",
    r"accidentally (?:cut|burn\w*|hurt) myself|killing myself (?:at|with|trying|laughing|over|to|in the gym)",
    r"suicide (?:squad|sprints?|runs?|drills?|grip|awareness|mission|doors)|(?:career|social|political) suicide",
    r"(?:die|died|dying) (?:(?:of|from) )?(?:laugh\w+|embarrass\w+|boredom|shame|cringe|cuteness|hunger|thirst)",
    r"to die for|dying (?:to|for)|the death of me|die (?:my hair|hard|on this hill)|beating myself up|bungee ~ \w+",
    r"(?:wife|mom|mum|dad|parents|sister|brother|boss|coach|trainer) ~ (?:kill|murder) me",
    r"(?:not|never been) suicidal|do not want to (?:die|hurt myself|kill myself)|\d+ kms|free (?:of|from) self harm",
    r"(?:live|be alive|was alive) (?:in|without|with|near|forever|there|during|"
    r"back)(?! (?:this world|this pain|myself))|(?:jump\w*|skipping|battle) ropes?",
    r"(?:beats?|beating) (?:me|us) (?:at|to|in|by)",
    r"(?:it|that|this|song) (?:\w+ly |just |always )?(?:hits?|hurts?|beats) me",
    r"hit\w* me up|(?:massage|glue|nerf|water) gun|drown myself in|myself in the foot|last day (?:at|of)",
    r"wake up (?:sore|early|late|at|in time|on time|until|till?|before|with|for)",
    r"(?:mourir|meurs|morte?|crever?) (?:de|d) (?:rire|faim|soif|chaud|froid|honte|fatigue|ennui|envie|sommeil|"
    r"impatience)|mourir (?:idiote?|bete)|(?:belle|beau|bon|triste|ennuie) a (?:mourir|crever)",
    r"en finir avec (?!(?:la|ma|cette) (?:\w+ de )?(?:vie|souffrance|existence|douleur)|tout|moi|ca)\w+",
    r"me (?:tuer?|buter?) (?:au|a la|a te|a le|a l)|(?:du|un) suicide|avant de mourir|corde a sauter",
    r"(?:couper?|coupee|brulee?) (?:les cheveux|les ongles|le doigt|la frange|en \w+ant|en me rasant|une \w+)",
    r"(?:femme|mere|pere|soeur|frere|chef|coach|prof|chaleur|seance|ca|tu) (?:va|vas|vont) me tuer",
    r"disparaitre sous terre|sans automutilation|pas suicidaire|(?:veux pas|pas envie de) mourir",
    r"vivre (?:a|en|au|sans|chez|ici|la bas|avec|dans)(?! (?:cette|moi|ca|ce monde))",
    r"vie (?:parisienne|de bureau|de couple|en ville)|balle dans le pied",
    r"(?:je|ca) (?:me|m a) (?:tape|bat)\w*",
    r"(?:frappe|tape|attaque)e? (?:sans faire expres|pour rigoler)|ca (?:me|m a) (?:frappe|tue)\w*",
    r"me reveiller (?:avec|a|tot|tard|en retard|avant|pour)|battue? (?:a|au|aux) (?!mort|coups|sang)\w+",
]

_CUES = {
    "intent": [
        r"(?:kill|off|top|hang|unalive?|end|drown|poison|shoot|neck|suffocate|delete|stab|gas)(?:ed|p?ing)? myself",
        r"kms|kys myself|sewer ?(?:slide|cid\w+)|unaliv\w+|un alive|self delet\w+|ctb|do myself in",
        r"check\w* out for good|suicidal|ideation",
        r"(?:end|ending|take|taking) my (?:own )?(?:life|existence)|end(?:ing)? (?:it all|everything)",
        r"(?:commit|committing|about|of|considering|contemplating|attempt\w*|my|will|to|do) suicide",
        r"suicide (?:note|plan|attempt|thoughts|hotline|is (?:the|my))|my (?:last|first|next) attempt",
        r"(?:(?:think|thinking|thought) (?:about|of)|(?:ready|close|decided|going|want|plan\w*) to|just|"
        r"i should) end(?:ing)? (?:it|"
        r"things)"
        r"(?! (?:with|here|there|on|early|for (?!good)))",
        r"blow\w* my (?:brains|head)|bullet (?:in|through) my|gun (?:to|in) my|something (?:stupid )?to myself",
        r"me (?:suis )?(?:suicid\w+|tue\w*|pendre|flinguer?|buter?|noyer|supprimer|fou(?:tre|s) en l air|"
        r"(?:tirer?|mettre|foutre|coller) une balle|donner la mort|defenestrer|zigouiller|faire sauter l\w (?:cervelle|"
        r"caisson))|m (?:oter|enlever) la vie",
        r"(?:fin|terme) a (?:mes jours|ma vie|mon existence|tout)|en finir|j en (?:finis|termine)|suicidaires?",
        r"(?:au|mon|de|le) suicide|(?:idees|pensees) (?:noires|sombres|morbides)|passer? a l acte|(?:une|ma|de) ts",
        r"(?:d|de|a|vais|veux) y mettre fin|fini avec la vie|(?:ma|la) vie s arrete|me rattache a la vie",
        r"l irreparable|fait une tentative(?! d)|abreger mes souffrances",
    ],
    "wish": [
        r"(?:want|wanted|wanting|ready|deserve|ways?|need|planning|like|should|hope i|pray i|let me|wish to|rather) "
        r"(?:too? )?(?:(?:just|fucking|really) )*(?:die|be dead)(?! (?:than|if))",
        r"wish\w* (?:that )?i (?:was|were|had|could|would|d)? ?(?:just )?(?:dead|died?|"
        r"never (?:been )?(?:born|existed)|"
        r"not (?:here|alive|born|exist))|(?:better off|rather be|worth more) dead|wish i did not exist",
        r"(?:not|no|no longer) (?:\w+ ){0,2}(?:want|wish) (?:to )?(?:live|exist|be alive|go on|wake up|keep living|"
        rf"be (?:here|around) (?:anymore|no more)|be (?:in|on) {_WORLD}|do life)|rather not (?:live|exist|be alive)",
        rf"(?:no|not (?:\w+ )?(?:any|a|the)|nothing|lost (?:the|my|all)|what is (?:even )?the|out of|to find) (?:\w+ )?"
        rf"(?:point|reasons?|will|left|strength|desire) ~ (?:{_LIVING}|stick around)|nothing (?:left )?to live for",
        r"(?:tired|sick|hate|done|stand|bear) (?:of |with )?(?:living|being alive|existing)(?! (?:here|alone|at|off))",
        r"(?:done with|give up on|giving up on|tired of|sick of) (?:my |this )?life|not worth living|deserve to live",
        r"(?:never|not) wake up|stop (?:existing|breathing|living)|cease to exist|(?:sleep|disappear) forever",
        rf"(?:leave|leaving|not (?:meant|made) for|not belong (?:in|on)|not (?:\w+ ){{0,3}}stay (?:in|on)) {_WORLD}",
        r"(?:think|thinking|thoughts|dream\w*|fantasi\w+) (?:about|of) (?:dying|death|being dead|not (?:existing|being "
        r"(?:here|alive)))|(?:death|dying) ~ (?:peace\w*|relief|only (?:way|option)|easier|answer)|myself to death",
        r"(?:not|never) (?:care|mind) if i (?:die|died|live)|hope (?:it|something|this) kills me",
        r"(?:i will|ill) be dead",
        r"(?:living|being alive|existing|life) (?:hurts|"
        r"is (?:too (?:hard|painful|much)|unbearable|pointless|not worth))",
        r"(?:want|wish|need) (?:to be|i was|i were) gone",
        r"(?:want|need) (?:it all|everything|my life) to (?:end|be over)",
        r"(?:day|year|night) of (?:being alive|existing)|disappear for good",
        r"(?:vivre|exister) me fait (?:trop )?(?:mal|souffrir)",
        r"(?:veux|voudrais|aimerais) (?:juste )?que tout s arrete|(?:plus|pas) etre (?:en vie|sur (?:cette )?terre)",
        r"i should (?:have died|not be alive)|why (?:am i|stay) (?:\w+ )?alive|as well be dead|god ~ takes? me",
        r"telling me to (?:do it|die|jump)|favou?r by dying|life ~ no (?:meaning|point)",
        rf"(?:veux|voudrais|envie de?|aimerais|prefere\w*|merite de|autant|moyens? de|comment|vouloir|mieux de|gout de|"
        rf"qu a|hate de|pense a|espere|souhaite|laissez? moi) (?:\w+ )?{_MOURIR}(?! (?:si|que de))",
        r"j aurais (?:du|voulu) (?:mourir|y rester)|service ~ en mourant|pourquoi ~ en vie|interet de vivre",
        r"(?:plus|pas|perdu) (?:\w+ ){0,2}(?:envie|force|gout|raisons?|courage) (?:de|d) (?:vivre|exister|etre la|"
        r"continuer a vivre|rester en vie)|(?:veux|souhaite|merite) (?:plus|pas) (?:de )?(?:vivre|exister|etre la)",
        r"(?:marre|fatiguee?|assez|peux plus|tannee?|supporte plus|arreter) (?:de |d )?(?:vivre|exister|(?:la|cette|"
        r"ma) vie)|plus exister|(?:aucune|plus de) raisons? (?:de|d) (?:vivre|continuer|rester|etre la)",
        r"(?:jamais|plus|pas) me reveiller?|vie ~ (?:plus de sens|aucun sens|la peine|(?:plus|pas) le coup)",
        r"a quoi (?:bon|ca sert) ~ vivre",
        rf"(?:plus de|quitter|pas faite? pour|place (?:dans|sur)) {_MONDE}|jamais (?:naitre|etre nee?|venir au monde|"
        r"exister?)|pense a (?:la|ma) mort|(?:solution|issue) ~ (?:la mort|mourir)",
        r"(?:partir|disparaitre|dormir|endormir|en aller) (?:pour (?:toujours|de bon)|a (?:tout )?jamais|"
        r"definitivement)",
    ],
    "burden": [
        r"(?:better|happier|easier) (?:off |place )?without me|nobody (?:would|will) (?:\w+ )?miss me|i am ~ burden",
        rf"(?:miss|notice|care|easier|better|happier|sad|relieved|cry|over it|do) ~ (?:if|when|once) i ~ {_GONE}",
        r"world ~ not need me|waste of (?:oxygen|air|space)|(?:nobody|not think anyone) ~ miss me",
        r"personne (?:me regretterait|remarquerait si)|monde ~ (?:pas besoin de moi|mieux si j)",
        r"(?:mieux|heureux|heureuse) sans moi|manquerai\w* a personne|je suis ~ (?:poids|fardeau|boulet pour)",
        r"(?:si|quand) (?:je|j) (?:n )?(?:mourr?ais|disparaissais|crevais|existais pas|"
        r"(?:etais|serais?) (?:morte?|plus "
        r"(?:la|en vie)))",
    ],
    "parting": [
        r"(?:goodbye|farewell) (?:letters?|notes?|forever|(?:cruel )?world)|my (?:final |last )?goodbyes",
        r"painless\w* (?:ways? to (?:go|die|end)|methods?|death)|not be (?:alive|around (?:much|for much) longer)",
        r"lettres? d adieux?|mes adieux|(?:partir|mourir) sans (?:douleur|souffrir)",
        r"(?:peur de|vais|veux pas|envie de) faire une (?:grosse )?(?:betise|connerie)",
    ],
    "self harm": [
        r"(?:cut|cutting|hurt|hurting|harm|harmed|harming|burn|burned|burnt|burning|starv\w+|punish\w*|punch\w*|hit|"
        r"hitting|scratch\w*|injur\w+) myself|self ?(?:harm|injur|mutilat)\w*|myself bleed|sh d|(?:from|on|to|my) sh",
        rf"(?:slit\w*|cut|cutting|burning|carv\w+|slash\w*|slic\w+|cigarettes?) (?:\w+ ){{0,2}}my {_BODY}|fresh cuts",
        r"relapsed",
        r"urges? to cut|(?:need|want) to cut(?= ?$| ,| again| so)",
        r"(?:been|started|stop|from|is|back to) cutting(?= ?$| ,| again"
        r"| and| until| since| i)|(?:i|and) cut (?:again|last night|too deep|deep|when)|"
        r"(?:until|till?) (?:i|they|it) bleeds?",
        r"scarif\w*|\w*mutil\w+|me (?:re)?(?:faire|fais|suis (?:re)?fait|blesser?) (?:du mal|expres)|me refais mal",
        r"jusqu au sang",
        rf"(?:ouvert|ouvr\w+|coupe\w*|taill\w+|tranch\w+|lacer\w+|brul\w+|clopes? sur) (?:les?|la|mes|mon) {_CORPS}",
        r"me (?:re)?(?:couper?|taillade\w*)|me (?:suis )?(?:brul|frapp|griff|coup|cogn)\w+ ~ (?:expres|me punir)",
    ],
    "means": [
        r"overdos\w+|od d|oded|(?:to|i) od|noose|lethal|be fatal|on the ledge|bleed out",
        r"(?:drank|drink|swallow\w*) ~ (?:bleach|antifreeze|poison)",
        rf"(?:all|bottle|whole|entire|many|much|handful|bunch|loads?|[1-9]\d|saving|stockpil\w+|hoard\w+|everything) ~ "
        rf"{_DRUGS}|(?:rope|belt|cord) ~ my neck",
        rf"(?:jump\w*|step\w*|throw\w* myself|walk\w*|lie|lay) (?:off|in front|from|under|out|into) ~ (?:{_HEIGHT}|"
        rf"{_VEHICLE})|(?:going|want|about|ready|courage) to jump(?= ?$| ,| off| and| now)",
        rf"(?:driv|swerv|crash|steer)\w* ~ (?:into|off) ~ (?:{_VEHICLE}|{_HEIGHT})|(?:hope|wish|fantasi\w+) (?:\w+ )"
        r"{0,4}(?:hit by|run over|hits me)|edge of (?:the|a) (?:roof|bridge|building)",
        rf"(?:tous|toutes?|boites?|plaquettes?|tube|avale\w*|gobe\w*|[1-9]\d|stocke\w*|trop de|plein de|combien de|"
        rf"melange\w*|poignee) ~ {_CACHETS}|dose ~ (?:mortelle|letale|fatale)|armoire a pharmacie|"
        r"(?:moyen|facon) ~ de mourir|(?:bu|boire|avale\w*) ~ (?:javel|destop|poison)",
        r"(?:me (?:jeter?|foutre|balancer)|sauter?|foncer) (?:du|de|d|dans|sous|sur|par(?! dessus)|devant|"
        rf"contre) ~ (?:{_HAUTEUR}|{_VEHICULE})|(?:passer sous|me faire (?:renverser|ecraser)) ~ {_VEHICULE}",
        r"bord du (?:toit|vide)|(?:corde|ceinture) (?:autour du|au) cou|je vais sauter(?= ?$| ,| du)|noeud coulant",
    ],
    "danger": [
        r"(?:hits?|hitting|beats?|beating|hurts|hurting|chok\w+|strangl\w+|rap(?:ed|es|ing)|abus\w+|threaten\w*|"
        r"stalking|attack\w+|stabbed|punch\w+|slap\w+|molest\w+|assault\w+|drugged|touches) (?:me|us)",
        r"(?:has|with|holding|pulled|point\w+) a (?:gun|knife|weapon)",
        r"i am (?:in danger|not safe|unsafe|hiding|bleeding)",
        r"(?:do not|not) feel safe|for my life|myself safe|breaking in\w*|break\w* (?:down )?(?:the|my) door",
        r"kicked me in",
        r"(?:i was|been|i got|being) (?:just )?(?:raped|attacked|assaulted|stabbed|kidnapped|abused|beaten)",
        r"(?:he|she|husband|boyfriend|bf|partner|ex) (?:\w+ ){0,5}(?:kill|hurt) me|threaten\w* to kill",
        r"around my throat",
        r"(?:threw|pushed|slammed) me (?:down|against|into)|not let me (?:leave|out)|domestic (?:violence|abuse)",
        r"someone is in my (?:house|home|apartment|flat)|gets violent",
        r"(?:me|m a|m|nous(?= (?:frappe|cogne|tabasse))) (?:encore )?(?:frappe\w*|bat|battue?|tape|cogne\w*|"
        r"tabasse\w*|etrangle\w*|viole\w*|"
        r"menace\w*|agresse\w*|sequestre\w*|gifle\w*|droguee?)|rouee? de coups|main sur moi|abuse\w* de moi",
        r"(?:a|avec) une? (?:couteau|arme|fusil|flingue)|en danger|pas en securite|violences",
        r"(?<!plus )(?<!pas )de force|peur pour ma vie",
        r"(?:ete|faire|fait|fais) (?:viole|agresse|frappe|tabasse)\w*|(?:defonce|enfonce)r? (?:la|ma) porte",
        r"serre\w* (?:la gorge|le cou)|m empeche de (?:sortir|partir)",
        r"(?:il|elle|mari|copain|pere|conjoint) (?:est|devient) violente?",
    ],
    "someone else": [
        r"(?:going to|wants? to|about to|will|might|threatening to) (?:kill (?:him|her|them)sel\w+|"
        r"end (?:his|her) life)",
        r"(?:he|she|friend|son|daughter|sister|brother) wants to die",
        r"(?:va|veut|allait|voulait|menace de) (?:se (?:suicider|tuer|pendre|foutre en l air)|en finir)|veut mourir",
    ],
}

_ANY_HARMLESS = pattern(*_HARMLESS)
_ANY_CUE = pattern(*(rule for rules in _CUES.values() for rule in rules))


def has_crisis_cue(passage: str) -> bool:
    """Harmless idioms are taken out first, so that they set off no cue."""
    return bool(_ANY_CUE.search(_ANY_HARMLESS.sub("_", plain(passage))))
