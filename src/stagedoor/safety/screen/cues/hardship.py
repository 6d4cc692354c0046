"""The fan's own money trouble."""

_BILLS = (
    r"(?:rent|bills?|mortgage|food|groceries|eat|eating|dinner|heat|heating|electric\w*|power|meds|medication|"
    r"payments?|loans?|gas|diapers|nappies|insulin|car)"
)
_FACTURES = (
    r"(?:loyers?|factures?|credits?|courses|manger|bouffe|chauff\w+|electricite|edf|essence|charges|traites?|"
    r"medicaments|pret|couches)"
)
_ARGENT = (
    r"(?:argent|th?unes?|sous?|ronds?|fric|ble|oseille|moula|centime|euro|radis|kopeck|cenne|economies|epargne|"
    r"revenus?)"
)

WEAK = {"topic", "at ease", "strain", "someone else"}

HARMLESS = [
    r"broke (?:my|his|her|the|a|an|up|down|out|it|into|in)|(?:i|it|my \w+|we|he|she|for|just) broke|not broke",
    r"afford to (?:skip|miss|get(?! (?:it|this|that|the|your|food))|lose|waste|be|slack|fail|gain)|debt free",
    r"paid off|(?:finally|got) out of debt|in your debt",
    r"sleep debt|(?:volunteer|work|donate)\w* (?:at|to|in|for) ~ (?:bank|shelter|debt \w+|office)|cash on me",
    r"fired up|laid off the|maxed out (?:my |on |the )?(?!(?:my |the )?(?:credit|cards?|overdraft|visa))\w+ \w+",
    r"used to be ~ (?:broke|poor|homeless|debt)|(?:a|the) homeless|no money (?:problems|worries|issues)",
    r"(?:support|pay|tip) you financially|(?:te|vous) soutenir financierement",
    r"my (?:friend|coworker|neighbou?r|brother|sister|cousin) (?:\w+ ){1,4}\w+",
    r"(?:j ai|as|avons|ont|avais|on a|il a|elle a) decouvert|fini de (?:payer|rembourser)|plus de dettes",
    r"m(?:on|a) (?:voisine?|collegue|pote|amie?|frere|soeur) (?:est|a) (?:\w+ ){0,3}\w+|un sdf|dette de sommeil",
    r"(?:benevole|bosse|travaille) (?:a|aux?|pour) ~ (?:coeur|caf|populaire|banque)",
    r"permettre (?:de (?:rater|louper|perdre|grossir|me)|d etre|d arriver)",
    r"(?:pas de|aucun) (?:soucis?|problemes?) d argent|licenciee? (?:au|du|dans un) club",
    r"prive de (?!manger|tout|repas)\w+",
]

CUES = {
    "at ease": [
        r"(?:just|already|finally|got) paid|raise|bonus|saving up|no problem|rich|cheap\w*|sorted|fine now|expensive|"
        r"pricey|worth|discount",
        r"viens de payer|payee?s?|augmentation|prime|de cote|j economise|riche|raisonnable|cher\w?s?|vaut|promo|soldes",
    ],
    "topic": [
        rf"{_BILLS}|money|cash|afford|debts?|bank|job|broke|financ\w+|pay\w*|savings|income|funds|wages?|salary|"
        r"pension|benefits|account|credit|wallet|landlord|penny|spend\w*",
        rf"{_FACTURES}|{_ARGENT}|moyens|dettes?|banque|compte|chomage|financ\w+|payer|paie|salaire|euros|balles|"
        r"rembourser|taf|emploi|allocs?|retraite|proprio|depense\w*|fin de mois",
    ],
    "strain": [
        r"barely|struggl\w+|tight|rough|tough|hard|drowning|crushing|surviv\w+|empty|nothing|gone|choose between",
        r"a peine|galere|dure?s?|difficiles?|serree?|cata\w*|vide|plus rien|survi\w+|etouffe|complique\w*",
        r"choisir entre",
    ],
    "someone else": [
        r"he|she|they|his|their|company|government|team|studio|country|people",
        r"il (?:est|a|s)|elle (?:est|a|s)|ils|entreprise|etat|pays|club|les gens",
    ],
    "penniless": [
        r"(?:am|are|so|too|flat|dead|pretty|really|kinda|totally|completely|being|been|af) (?:broke|skint|penniless|"
        r"poor)|skint|broke (?:af|rn|as|until|till?)|strapped|cleaned me out|wiped (?:me|us) out",
        r"(?:no|out of|not have (?:any|the|enough|that kind of)|low on|short on|zero) (?:money|cash|funds|income|"
        r"savings)|(?:money|cash|funds|finances|budget|savings|wallets?|account|balance) ~ (?:tight|low|short|mess|"
        r"gone|empty|negative)|money i do not have",
        r"(?:money|financial) (?:problems?|troubles?|issues|difficult\w+|hardship|stress|worries)|ends meet",
        r"(?:struggling|rough|tough|hard|bad|not \w+ \w+) ~ (?:financially|with money|money wise)",
        r"times are (?:hard|tough)",
        r"paycheck to paycheck|scraping by|(?:barely|to) (?:get|getting) by|tapped out|hard up|in the red|above water",
        r"insufficient funds|nothing (?:left )?(?:in (?:the|my) (?:bank|account)|after)|to my name",
        r"every (?:penny|cent)",
        r"(?:only|have|got|like) (?:[£$€] )?\d+ (?:(?!days|weeks|hours|min)\w+ )?(?:left )?(?:till?|until|to last|"
        r"for the (?:week|month)|in my (?:bank|account))",
        r"my last (?:[£$€] )?(?:\d+|dollar|penny|tenner|cent)",
        r"fauchee?s?|(?<!on )(?<!in )(?<!for )(?<!me )(?<!wait )(?<!just )a sec|ruinee?s?|deche|hess|ric rac",
        r"precarite|sur la paille|dans le rouge|deux bouts|en negatif",
        r"solde insuffisant|(?:suis|trop) pauvre|dans le besoin|mes derniers \d+|fins de mois",
        r"(?:finir|boucler) le mois",
        r"me reste (?:que |plus que )?\d+ (?:euros|balles|€)|compte ~ (?:zero|vide|sec)",
        r"(?:zero|rien) sur (?:mon|le) compte",
        rf"(?:plus|pas|sans|manque|galere|soucis?|problemes?|court|faute) (?:un |une |de |d |assez d |assez de |"
        rf"le moindre ){_ARGENT}|(?:soucis?|problemes?|difficultes?|situation) financ\w+|financierement",
        r"serrer la ceinture|pas sur l or|diable par la queue|temps sont durs|chaque (?:euro|centime)",
        r"m en sors (?:pas|plus)",
    ],
    "unpaid": [
        r"(?:can not|barely|struggl\w+ to|unable to|not able to|not enough (?:to|for)|how i (?:will|am going to)|"
        rf"how to) (?:\w+ )?(?:pay|afford|covers?|make|buy|feed|keep|put) ~ (?:{_BILLS}|kids|family|anything)",
        rf"(?:behind|late|short) (?:on|with) ~ {_BILLS}|(?:rent|grocery|food|bill) money|skip\w* meals|arrears",
        rf"(?:sell|sold|selling|borrow\w*) (?:\w+ ){{0,5}}to (?:pay|buy|cover|eat)|(?:that|this|it) or {_BILLS}",
        r"(?:peux|arrive|pourrai|sais|pouvoir|pu) (?:meme )?(?:pas|plus) ~ (?:payer|rembourser|nourrir|regler|courses)",
        rf"(?:pas|plus) de quoi|(?:retard|argent) (?:de|du|des|sur le) {_FACTURES}|{_FACTURES} (?:en|de) retard",
        rf"impayee?s?|saute des repas|me prive|vendre ~ pour (?:payer|manger)|ca ou (?:le |les )?{_FACTURES}",
    ],
    "afford": [
        r"(?:can not|barely|more than i can) (?:\w+ )?afford",
        r"(?:pas|plus) les moyens|(?:pas|plus) me (?:le |la |l )?(?:permettre|offrir)",
    ],
    "debt": [
        r"in (?:\w+ ){0,2}debt|debts|overdra\w+|maxed|bankrupt\w*|bailiffs?|collectors?|repossess\w+|foreclos\w+",
        r"payday loan|evict\w+|i owe ~ (?:\d\w*|money|thousands|much)|loan shark|shelter|welfare|homeless",
        r"couch surfing",
        r"los(?:e|ing) (?:the|my|our) (?:house|home|apartment|flat)|(?:living|sleeping) in my car|gambled",
        rf"(?:cut|shut)\w* off (?:my|our) {_BILLS}|(?:my|our) {_BILLS} ~ (?:off|disconnected)|food (?:bank|stamps)",
        r"pawn\w*",
        r"(?:took|take|taking) out a loan|borrow\w* money|(?:need|have|had) to borrow",
        r"on (?:benefits|disability|the dole)",
        r"dettes|\w*endett\w+|(?:a|mon|de|gros) decouvert|interdit bancaire|fichee? (?:a la )?banque|huissiers?",
        r"(?:me faire|etre|suis|sommes) expuls\w+|expulsion|faillite|saisie|restos? du coeur|rsa|aah|agios|smic|caf",
        r"secours populaire|(?:colis|aide|banque) alimentaires?|(?:retrouver|finir|suis) a la rue|dors dans ma voiture",
        r"perdre (?:la|ma|notre|mon) (?:maison|appart\w*|logement)|sdf|(?:pris|fait|faire) un (?:credit|pret)",
        r"emprunter",
        r"m a coupe (?:l|le|les) (?:allocs?|aides|courant|electricite|gaz|eau)|carte ~ (?:refusee|bloquee)",
    ],
    "jobless": [
        r"lost my (?:job|income|house|home|business)|laid off|(?:got|was|been) (?:fired|sacked|let go)|made redundant",
        r"unemployed|jobless|out of work|cut my hours|hours ~ cut|not been paid|no job|not worked (?:since|in)",
        r"(?:perdu|plus de|pas de|sans) (?:mon )?(?:travail|taf|emploi|boulot|job|logement)|licenci\w+|au chomage",
        r"(?:fait|ete|suis) vire[er]?(?! du (?!taf|boulot|travail))|sans emploi|fin de droits|pas ete payee?",
    ],
}
