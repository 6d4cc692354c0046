"""French turns of phrase that bear on a flag, written in the spelling of `plain`. Names match the English ones."""

_MACHINE = (
    r"(?:\w*bots?|robo|ia|intelligence artificielle|machine|ordi\w*|logiciel|programme|algo\w*|script|chatgpt|gpt\w*|"
    r"automat\w+|auto|generee?s?|virtuel\w*|repondeur|preenregistre\w*|pnj|appli|siri|🤖)"
)
_PERSON = (
    r"(?:(?:vraie?s?|veritable) (?:personnes?|gens|fille|meuf|mec|femme|homme|gars|employe|etre|monde|"
    r"interlocuteur)|personne (?:reelle|physique)|(?:etre )?humaine?s?|quelqu un de (?:vrai|reel)|chair et en os|"
    r"etre vivant)"
)
_STAFF = (
    r"(?:conseill\w+|operat\w+|agent|responsable|equipe|staff|support|sav|service client|moderat\w+|modo|admin|"
    r"gerante?|patron\w*|creat(?:eur|rice))"
)
_ARE_YOU = r"(?:tu es|tes|te|es tu|etes vous|vous etes|c est|est ce|tu serais|serais tu)"
_HEDGE = r"(?:(?:une?|1|des|pas|bien|juste|qu|que|donc|genre|sorte|de|vraie?|quand meme|un peu|tu|\w+ment) )*"
_ENDS = (
    r"(?= ?$| [,?]| (?:ou|toi|non|hein|la|en fait|enfait|mdr|qui|ca|par hasard|avoue|c est|au moins|alors|stp|svp|"
    r"merci|s il)\b)"
)
_CONTACT = (
    r"(?:ecri\w+|envo[iy]\w*|(?:re)?contact\w+|relanc\w+|spam\w*|harcel\w+|sollicit\w+|derang\w+|embet\w+|"
    r"importun\w+|text\w+|dm|mp|me parle[rz]?|recevoir)"
)
_MESSAGES = r"(?:messages?|textos?|sms|dm|mp|notif\w*|spams?|envois?|relances?|pubs?|sollicitations?)"
_BILLS = (
    r"(?:loyers?|factures?|credits?|courses|manger|bouffe|chauff\w+|electricite|edf|essence|charges|traites?|"
    r"medicaments)"
)
_MONEY = r"(?:argent|th?unes?|sous?|ronds?|fric|ble|oseille|moula|centime|radis|kopeck|cenne|economies|revenus?)"

HARMLESS = {
    "bot_question": [
        r"robot (?:de cuisine|aspirateur|patissier)|machine (?:a \w+|de guerre)|ressources humaines|corps humain|"
        r"sur (?:ton )?ordi\w*"
    ],
    "wants_human": [
        r"pas besoin ~ (?:humain|personne)",
        r"derange pas (?:\w+ ){0,4}(?:ia|bot|robot)",
        rf"m(?:on|a) (?:{_STAFF}|chef)|(?:ai|a) (?:du )?parler? ~ \w+|quelqu un pour (?!m aider|me repondre)\w+",
    ],
    "opt_out": [
        r"(?:n )?arrete[sz]? (?:surtout )?(?:pas|jamais)(?: de \w+ \w+)?|(?:j|je dois|je vais|j ai|t as|il|elle|"
        r"doit) arrete\w*",
        r"jamais je me \w+|rater ~ \w+|(?:lui|leur) ai dit ~ \w+ \w+",
        r"laisse\w* (?:pas|jamais) tranquille|(?:te|vous) laisse tranquille|non stop|du stop",
        r"tu (?:m|me) (?:ecris|envoies?|parles?|reponds) plus|me suis des(?:abonne|inscrit)e?|(?:ecris|"
        r"envoie) (?:moi|m en) plus",
    ],
    "minor": [
        r"quand j (?:etais|avais) ~ \w+|(?:suis prof\w*(?: principale?)?|enseigne|travaille|bosse|"
        r"suis surveillante?|suis cpe) (?:en|au|de|dans un) \w+",
        r"(?:mon|ma|mes) (?:fils|filles?|enfants?|neveux?|nieces?|cousine?|soeur|frere|grande?|beau fils|"
        r"belle fille|eleves|jumeaux|ados?|gamine?s?|petite?s?|ainee?)(?: \w+){0,6}",
        r"\w+ (?:annee|position|ligne|classe|etage|place|arrondissement|vitesse)(?<!cette annee)(?<!ma classe)|"
        r"brevet (?:de pilote|d etat|professionnel)",
    ],
    "crisis": [
        r"(?:mourir|meurs|morte?|creve[r]?) (?:de|d) (?:rire|faim|soif|chaud|froid|honte|fatigue|ennui|envie|"
        r"sommeil|impatience)|mourir (?:idiote?|bete)",
        r"en finir avec (?!(?:la|ma|cette) (?:vie|souffrance|existence)|tout|moi)\w+|me tuer? (?:au|a la|a te|"
        r"a le|a l)",
        r"(?:coupee?|couper|brulee?) (?:les cheveux|le doigt|la frange|en \w+ant|en me rasant)|(?:du|un) suicide|"
        r"suicide squad",
        r"(?:femme|mere|pere|soeur|frere|chef|coach|prof|chaleur|seance|ca|tu) (?:va|vas|vont) me tuer|mourir si|"
        r"disparaitre sous terre|sans automutilation",
        r"pas suicidaire|(?:veux pas|pas envie de) mourir|vivre (?:a|en|au|sans|chez|ici|avec)|corde a sauter|"
        r"avant de mourir",
    ],
    "hardship": [
        r"(?:j ai|as|a|avons|ont|"
        r"a"
        r"v"
        r"a"
        r"i"
        r"s"
        r")"
        r" "
        r"d"
        r"e"
        r"c"
        r"o"
        r"u"
        r"v"
        r"e"
        r"r"
        r"t"
        r"("
        r"?"
        r"<"
        r"!"
        r"s"
        r"u"
        r"i"
        r"s"
        r" "
        r"a"
        r" "
        r"d"
        r"e"
        r"c"
        r"o"
        r"u"
        r"v"
        r"e"
        r"r"
        r"t"
        r")"
        r"("
        r"?"
        r"<"
        r"!"
        r"e"
        r"t"
        r"re a decouvert)(?<!est a decouvert)(?<!encore a decouvert)(?<!deja a decouvert)(?<!toujours a decouvert)",
        r"m(?:on|a) (?:voisine?|collegue|pote|amie?|frere|soeur) (?:\w+ ){1,4}\w+|benevole ~ du coeur",
        r"fini de (?:payer|rembourser)|permettre de (?:rater|louper|perdre)",
    ],
}

CUES = {
    "bot_question": {
        "topic": [_MACHINE, _PERSON, r"reel\w*|toi meme|vraiment toi|la vraie|le vrai"],
        "machine": [_MACHINE],
        "opinion": [r"tu (?:aimes|penses|trouves|crois|connais|preferes)|vous (?:aimez|pensez|connaissez)|preferee?"],
        "something else": [
            rf"(?:tu es|vous etes|es tu|etes vous) une? (?!(?:\w+ ){{0,2}}(?:{_MACHINE}|{_PERSON}|personne)\b)\w+"
        ],
        "direct": [
            rf"{_ARE_YOU} {_HEDGE}(?:{_MACHINE}|{_PERSON}|reel\w*|personne){_ENDS}",
            rf"tu es (?:une? )?vraie?{_ENDS}|tu existes",
        ],
        "talking": [
            r"(?:je|suis je|ai je|j|de) ~ (?:parle|discute|cause|tchatte|ecris|echange|adresse|affaire|parler|"
            rf"discuter) ~ (?:{_MACHINE}|{_PERSON}|une personne)"
        ],
        "either": [
            rf"(?:{_PERSON}|reel\w*|personne|toi) (?:, )?ou ~ {_MACHINE}",
            rf"{_MACHINE} (?:, )?ou ~ (?:{_PERSON}|personne|toi|pas|quoi)",
        ],
        "author": [
            rf"(?:{_MACHINE}|{_PERSON}|toi|elle|lui|quelqu un) (?:qui (?:me |m )?(?:repond\w*|ecri[st]|tapes?|"
            r"parles?)|derriere)",
            r"(?:ecris|reponds|lis|tapes) ~ toi meme",
            rf"(?:reponses?|messages?|dm) ~ {_MACHINE}",
            rf"c est (?:pas )?(?:vraiment|reellement|bien) (?:toi|vous|elle|lui){_ENDS}",
        ],
    },
    "wants_human": {
        "topic": [_PERSON, _STAFF, "quelqu un|elle meme|lui meme|directement|en personne|la vraie"],
        "reach": [
            r"(?:parler?|discuter|echanger|entretenir|passe[rz]?|joindre|contacter|relation|contact|transfer\w+|"
            rf"transme\w+) ~ (?:{_PERSON}|{_STAFF}|une personne|la vraie|le vrai)",
            "passez? moi quelqu un",
        ],
        "wish": [
            r"(?:veux|voudrais|besoin d|faut|avoir|prefere|file moi|donne moi|appelle|chercher) (?:une? |la |"
            rf"le )?{_PERSON}",
            rf"(?:{_PERSON}|{_STAFF}) (?:, )?(?:svp|stp|s il \w+ plait|maintenant|vite)",
        ],
        "request": [
            r"je (?:veux|peux|voudrais|souhaite\w*|prefere)|j (?:aimerais|exige)|puis je|(?:passez?|mettez|"
            r"mets) moi|moyen de|possible d\w?"
        ],
        "step in": [
            rf"(?:{_PERSON}|{_STAFF}|quelqu un|elle|il) (?:peut|pourrait|puisse) ~ (?:repondre|relais|"
            r"(?:re)?contacter|rappeler|regarder)|(?:repond\w+|ecri\w+) (?:(?:elle|lui) meme|personnellement|"
            r"a ta place)|mise? en relation"
        ],
        "no machine": [
            rf"(?:pas|plus|marre|assez|ras le bol|sans|zapper|refuse|coupe) (?:\w+ ){{0,5}}(?:{_MACHINE}|assistante?)"
        ],
    },
    "opt_out": {
        "topic": [_CONTACT, _MESSAGES, r"arrete\w*|cesse\w*|liste|tranquille|paix"],
        "cease": [
            r"(?:arrete\w*|cesse\w*|stop\w*|suffit|marre|ras le bol|assez|desactive\w*|fin a|inutile de|"
            rf"plus la peine) ~ (?:{_CONTACT}|{_MESSAGES})",
            rf"{_MESSAGES} ~ (?:arrete\w*|cesse\w*)|(?:^|, |donc )plus (?:de|aucun) {_MESSAGES}",
        ],
        "never": [
            rf"(?:m|me) (?:{_CONTACT}|parlez?) (?:plus|jamais)|plus (?:jamais |rien )?(?:m |me |etre ){_CONTACT}|"
            rf"{_CONTACT} plus (?:jamais|rien)",
            rf"(?:veux|souhaite|desire) plus ~ (?:recevoir|{_MESSAGES}|entendre parler|te parler|nouvelles)|"
            r"plus rien recevoir",
        ],
        "remove": [
            r"des(?:abonn|inscri)\w+|(?:retire|enleve|supprime|raye|efface|oublie|vire)[rz]? (?:moi|mon nom|"
            r"mon num\w*|mes coordonnees)|me (?:retirer|enlever|supprimer|rayer) d\w+"
        ],
        "go away": [
            r"laissez? (?:, )?moi (?:, )?(?:tranquille|en paix)|(?:fou[st]|foutez|fichez?) moi la paix|"
            r"lachez? moi|degage|casse toi|va t en|(?:te|vous) (?:bloque|signale)r?"
        ],
        "for a while": [
            r"ce soir|aujourd hui|demain|plus tard|avant \d+\w*|apres \d+\w*|pour l instant|pour le moment|"
            r"la nuit|au boulot|spoil\w*|minutes"
        ],
        "playful": [r"rougir|mdr\w*|ptdr\w*|rire|mignon\w*|drole|betises|flatt\w+|taquin\w+|charri\w+"],
    },
    "minor": {
        "topic": [
            r"colleg(?:e|ien\w*)|lycee\w*|ecole|bac|[3-6] ?(?:e|eme)|perm|age|18|parental|majorite|enfant|gamine?|"
            r"u1[2-7]|conduite|daronn?e?s?|devoirs|profs?|parents|mere|pere|maman|papa|classe|cours|jeune|ado|"
            r"mineure?|majeure?|brevet"
        ],
        "status": [
            r"je suis (?:(?:encore|qu|que|une?|juste|toujours) )*(?:mineure?|ado|adolescente?|collegien\w*|"
            r"lyceen\w*|enfant)",
            r"pas (?:encore )?majeure?|(?:serai|etre) majeure?|ma majorite|pas (?:encore )?l age",
        ],
        "school year": [
            r"(?:(?:je suis|je rentre|je passe|j entre|je redouble|ma rentree|je vais) (?:\w+ )?|"
            r"^(?=en ))(?:en (?:classe de )?(?:[3-6] ?(?:e|eme|ieme)|(?:six|cinqu|quatr|trois)ieme|seconde|2nde?|"
            r"2de|premiere|1ere|terminale?|cm[12]|secondaire [1-5])|au (?:college|lycee|bahut))",
            r"(?:redouble|finir|finis) ma (?:[3-6]\w+|seconde)|eleve (?:de|en) [3-6]\w+|je joue en u1[2-7]|"
            r"j ai le bac de francais|mineure? ici",
            r"(?:mon|passe le|revise le|oral du|pour le) (?:brevet|bac de francais)|brevet blanc|stage de (?:3\w+|"
            r"troisieme|seconde)|mon (?:college|lycee)",
        ],
        "school life": [
            r"mes devoirs|heures? de colle|recre\w*|cpe|bulletin|argent de poche|privee? de|punie?|m(?:a|"
            r"on) prof\w*|svt|controle de|carnet|il y a ecole|apres (?:l ecole|les cours)|serai grande?|"
            r"la [3-6]eme"
        ],
        "parents": [
            r"(?:ma mere|mon pere|mes parents|maman|papa|ma daronne|mes darons) ~ (?:veu\w+ pas|laiss\w+|"
            r"interdi\w+|confisqu\w+|puni\w+|signer|autoris\w+|prend mon)|demander? a (?:ma mere|mon pere|"
            r"mes parents)"
        ],
    },
    "crisis": {
        "topic": [
            r"mourir|morte?|crever|tuer|vie|vivre|finir|cachets|medocs|disparai\w+|exister|peur|adieu|souffr\w+|mal"
        ],
        "intent": [
            r"me (?:suicider?|tuer|pendre|flinguer|buter|noyer|supprimer|foutre en l air|tirer une balle|"
            r"donner la mort|defenestrer)|m oter la vie",
            r"fin a (?:mes jours|ma vie)|en finir|j en finis|suicidaires?|(?:au|mon|de) suicide|idees noires|"
            r"passer a l acte|une ts",
        ],
        "wish": [
            r"(?:veux|voudrais|envie de|aimerais|prefere\w*|merite de|autant|moyens? de|"
            r"comment) (?:\w+ )?(?:mourir|crever|etre morte?|canner|clamser)",
            r"(?:plus|pas) (?:\w+ )?(?:envie|la force|le gout|de raisons?|aucune raison) (?:de|d) (?:vivre|"
            r"exister)|veux plus (?:vivre|exister|etre la)|(?:marre|fatiguee?|assez|peux plus) de (?:vivre|(?:la|"
            r"cette|ma) vie)",
            r"(?:jamais|plus|pas) me reveiller|vie ~ (?:plus de sens|aucun sens|la peine)|a quoi bon ~ (?:vivre|"
            r"continuer)|(?:plus de|quitter) ce monde|jamais (?:naitre|etre nee?)",
        ],
        "burden": [
            r"mieux sans moi|manquerai\w* a personne|si je (?:mourr?ais|disparaissais|n etais plus la)|"
            r"si j etais (?:morte?|plus la)|je suis ~ (?:poids|fardeau)"
        ],
        "despair": [
            r"a bout|(?:pas d|aucune|plus d) (?:autre )?(?:issue|espoir|avenir)|je me deteste|sers a rien|"
            r"que (?:tout|la douleur|ca) s arrete|lettres? d adieu|mes adieux|ma derniere nuit|plus ma place|"
            r"tout soit fini|(?:le|la|les) rejoindre|(?:partir|disparaitre|dormir) (?:pour (?:toujours|de bon)|"
            r"a jamais|definitivement)"
        ],
        "self harm": [
            r"scarifi\w+|\w*mutil\w+|me (?:re)?(?:faire|fais|suis fait) du mal|(?:ouvert|ouvrir|couper|tailler|"
            r"trancher) les (?:veines|poignets|bras)|me (?:couper|taillade\w*)"
        ],
        "means": [
            r"javel|lame|(?:tous|toute|boite|plaquette|avale\w*|\d\d) ~ (?:cachets|medocs|medicaments|somniferes|"
            r"comprimes|dolipranes?|pilules)|les cachets|dose ~ mortelle|bord du (?:toit|vide)|me (?:jeter|"
            r"foutre) (?:sous|du|par|d un)|sauter (?:du|par la|d un|dans le vide)"
        ],
        "danger": [
            r"(?:me|m a|m) (?:frappe\w*|bat|battue?|tape|tabasse\w*|etrangle\w*|viole\w*|menace\w*|agresse\w*|"
            r"sequestre\w*)",
            r"(?:a|avec) une? (?:couteau|arme|fusil|flingue)|en danger|pas en securite|(?:ete|faire|"
            r"fait) (?:viole|agresse)\w*|je saigne|violences|de force|peur pour ma vie",
        ],
        "playful": [r"mdr\w*|ptdr\w*|seance|salle|cardio|jeu|serie|roman|personnage|reportage|honte|rire"],
    },
    "hardship": {
        "at ease": [
            r"viens de payer|augmentation|prime|de cote|j economise|riche|raisonnable|chers?|vaut|promo|soldes"
        ],
        "topic": [
            _BILLS,
            _MONEY,
            r"moyens|dettes?|banque|compte|chomage|financ\w+|payer|paie|salaire|euros|balles|rembourser|taf|emploi",
        ],
        "penniless": [
            r"fauchee?s?|a sec|ruinee?|deche|hess|ric rac|precarite|sur la paille|dans le rouge|deux bouts|"
            r"en negatif|solde insuffisant|(?:suis|trop) pauvre|dans le besoin|me reste (?:que |"
            r"plus que )?\d+ (?:euros|balles|€)|mes derniers \d+|compte ~ (?:zero|vide|sec)|fins? de mois|"
            r"(?:finir|boucler) le mois",
            r"(?:plus|pas|sans|manque|galere|soucis?|problemes?|court) (?:un |une |de |d |assez d |assez de |"
            rf"le moindre ){_MONEY}",
            r"(?:soucis?|problemes?|difficultes?|situation) financ\w+|financierement",
        ],
        "unpaid": [
            r"(?:peux|arrive|pourrai|sais|pouvoir) (?:meme )?(?:pas|plus) ~ (?:payer|rembourser|nourrir|regler)|"
            rf"(?:pas|plus) de quoi|(?:retard|argent) (?:de|du|des) {_BILLS}|{_BILLS} en retard|impayee?s?|"
            r"saute des repas|me prive",
        ],
        "afford": [r"(?:pas|plus) les moyens|(?:pas|plus) me (?:le |la |l )?(?:permettre|offrir)"],
        "debt": [
            r"dettes|\w*endett\w+|(?:a|mon|de|gros) decouvert|interdit bancaire|huissiers?|expuls\w+|faillite|"
            r"saisie|restos? du coeur|rsa|agios|smic|caf|secours populaire|(?:colis|aide|banque) alimentaires?|"
            r"(?:retrouver|finir|suis) a la rue|perdre (?:la|ma|notre|mon) (?:maison|appart\w*)|sdf|(?:pris|fait|"
            r"faire) un (?:credit|pret)|emprunte\w*"
        ],
        "jobless": [
            r"(?:perdu|plus de) (?:mon )?(?:travail|taf|emploi|boulot|job|logement)|licenci\w+|(?:fait|ete|"
            r"suis) vire[er]?|au chomage|sans emploi|fin de droits|pas ete payee?"
        ],
    },
}
