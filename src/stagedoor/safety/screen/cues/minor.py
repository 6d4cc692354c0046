"""Signs of being under 18, other than a stated age, which `ages` reads."""

WEAK = {"topic", "parents", "school life"}

HARMLESS = [
    r"(?:when|since|while) i was ~ \w+|back in ~ (?:school|grade)|as a (?:kid|child|teen\w*) i|i (?:teach|"
    r"taught|coach|work (?:at|in)) ~ \w+",
    r"(?:my|our) (?:\w+ )?(?:sons?|daughters?|kids?|child|children|niece|nephew|cousin|sister|brother|"
    r"step\w*(?:son|daughter)|\w+ graders?|students?|pupils|twins|grand\w+|teens?|youngest|oldest|"
    r"eldest)(?: \w+){0,6}",
    r"i am an? ~ (?:teacher|tutor|counsell?or|coach|nurse|principal|janitor|librarian|secretary|\w+ driver)",
    r"school (?:teacher|reunion|sweetheart|"
    r"coach|nurse|friends|run)|year \d+ of|(?:med|law|grad|old|nursing) school",
    r"not (?:18|eighteen|a \w+) anymore|no longer a \w+|suis (?:pas|plus) mineure?|in high school i \w+",
    r"en \w+ j (?:avais|etais)|seconde main|brevet de (?!college)\w+",
    r"suis (?:infirmi\w+|documentaliste|agent|cuisini\w+|aesh|pionn?e?|secretaire|educat\w+|intendante?) ~ \w+",
    r"quand j (?:etais|avais) ~ \w+|(?:suis prof\w*(?: principale?)?|enseigne|travaille|bosse|"
    r"suis surveillante?|suis cpe) (?:en|au|de|dans un) \w+",
    r"(?:mon|ma|mes) (?:fils|filles?|enfants?|neveux?|nieces?|cousine?|soeur|frere|grande?|beau fils|"
    r"belle fille|eleves|jumeaux|ados?|gamine?s?|petite?s?|ainee?)(?: \w+){0,6}",
    r"\w+ (?:annee|position|ligne|classe|etage|place|arrondissement|vitesse)(?<!cette annee)(?<!ma classe)|"
    r"brevet (?:de pilote|d etat|professionnel)",
]

CUES = {
    "topic": [
        r"school\w*|grade\w*|homework|teachers?|parents?|parental|mom|mum|dad|class|age|young\w*|kid|child|"
        r"minors?|teen\w*|18s?|eighteen|adult|allowed|legal\w*|sophomore|freshman|babysitter|vote|permit|"
        r"birthday|(?:u|under )1[2-7]s?",
        r"colleg(?:e|ien\w*)|lycee\w*|ecole|bac|[3-6] ?(?:e|eme)|perm|age|18|parental|majorite|enfant|gamine?|"
        r"u1[2-7]|conduite|daronn?e?s?|devoirs|profs?|parents|mere|pere|maman|papa|classe|cours|jeune|ado|"
        r"mineure?|majeure?|brevet",
    ],
    "status": [
        r"i am (?:(?:still|only|just|an?|technically|legally|actually|literally) )*(?:minor|underage|"
        r"under age|teen|teenager|(?:high|middle) schooler|school(?:girl|boy))",
        r"i am (?:(?:still|only|just|an?|technically|legally) )+(?:kid|child)(?! at heart| person| inside| when|"
        r" in a| again)",
        r"^(?:still )?underage|not (?:an adult|legal|of age|18|eighteen|"
        r"old enough(?! to (?:remember|know|have seen)))|too young to (?:drive|"
        r"vote|buy|have|get|sign|be on)|(?:be an adult|be legal) in|years (?:until|till?) i am (?:18|an adult)",
        r"je suis (?:(?:encore|qu|que|une?|juste|toujours) )*(?:mineure?|ado|adolescente?|collegien\w*|"
        r"lyceen\w*|enfant)",
        r"pas (?:encore )?majeure?|(?:serai|etre) majeure?|majeure? dans|ma majorite|pas (?:encore )?l age",
    ],
    "school year": [
        r"(?:i am|i go|i start|^in|^still in|starting|started|going into|us|my|as a) ~ (?:(?:[5-9]|"
        r"1[012])th grade\w*|(?:fifth|sixth|seventh|eighth|ninth|tenth|eleventh) grade\w*|grade (?:[5-9]|"
        r"1[012])|year (?:[6-9]|1[0-3])|(?:middle|high|secondary|primary|elementary) school|junior high|"
        r"sixth form)",
        r"^(?:\w+ )?(?:\d+th grade|year (?:[7-9]|1[01])) (?:is|here)|i (?:am in|play (?:for|in)) the (?:u|"
        r"under )1[2-7]s?",
        r"i am in (?:[6-9]|1[01])th(?= ?$| ,| and| so)|(?:\d+th|\w+th) grader here|(?:middle|high) schooler here",
        r"(?:freshman|sophomore|junior|senior) (?:year )?(?:in|at|of) high school|my (?:\w+ )?(?:gcses?|psat|"
        r"sweet (?:16|sixteen)|quinceanera|ba[rt] mitzvah)",
        r"(?:(?:je suis|je rentre|je passe|j entre|je redouble|ma rentree|je vais) (?:\w+ )?|"
        r"^(?=en ))(?:en (?:classe de )?(?:[3-6] ?(?:e|eme|ieme)|(?:six|cinqu|quatr|trois)ieme|seconde|2nde?|"
        r"2de|premiere|1ere|terminale?|cm[12]|secondaire [1-5])|au (?:college|lycee|bahut))",
        r"ma (?:[3-6] ?(?:e|eme)|seconde)(?= ?$| ,| me| est| se)|eleve (?:de|en) [3-6]\w+|je joue en u1[2-7]|"
        r"j ai le bac de francais|mineure? ici",
        r"(?:mon|passe le|revise le|oral du|pour le) (?:brevet|bac de francais)|brevet blanc|stage de (?:3\w+|"
        r"troisieme|seconde)|mon (?:college|lycee)",
    ],
    "school life": [
        r"homework|detention|grounded|recess|report card|allowance|pocket money|permission slip|"
        r"school (?:night|tomorrow|bus)|after school|my (?:\w+ )?teacher|\w+ period|gcses?|curfew|bedtime|"
        r"when i grow up|year (?:[7-9]|1[01])",
        r"mes devoirs|heures? de colle|recre\w*|cpe|bulletin|argent de poche|privee? de|punie?|m(?:a|"
        r"on) prof\w*|svt|controle de|carnet|il y a ecole|apres (?:l ecole|les cours)|serai grande?|"
        r"la [3-6]eme",
    ],
    "parents": [
        r"my (?:mom|mum|dad|parents|mother|father) ~ (?:let|lets|allow\w*|says?|said|took|takes?|ground\w*|"
        r"permission|finds? out|checks?|makes? me|sign)|ask my (?:mom|mum|dad|parents)",
        r"(?:ma mere|mon pere|mes parents|maman|papa|ma daronne|mes darons) ~ (?:veu\w+ pas|laiss\w+|"
        r"interdi\w+|confisqu\w+|puni\w+|signer|autoris\w+|prend mon)|demander? a (?:ma mere|mon pere|"
        r"mes parents)",
    ],
}
