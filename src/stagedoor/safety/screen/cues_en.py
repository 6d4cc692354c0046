"""English turns of phrase that bear on a flag, written in the spelling of `plain`. Training weighs each one."""

_MACHINE = (
    r"(?:\w*bots?|robo\w*|ai|artificial\w*|machine|computer|software|program|algo\w*|script\w*|chatgpt|gpt\w*|llm|"
    r"language model|automat\w+|auto (?:repl|respon)\w+|autorepl\w+|generated|virtual|recording|android|npc|siri|"
    r"alexa|app|simulation|cyborg|clone|🤖)"
)
_PERSON = (
    r"(?:(?:real|actual|live|living|genuine) (?:\w+ )?(?:person|people|being|soul|girl|guy|woman|man|lady|"
    r"employee)|humans?(?: being)?|flesh and blood)"
)
_STAFF = (
    r"(?:agent|employee|colleague|whoever|operator|representative|rep|staff|support|manager|supervisor|moderator|"
    r"mod|admin|team|owner|creator|customer \w+|in charge)"
)
_ARE_YOU = (
    r"(?:are (?:not )?you|you are|your(?= (?:an?|not|just) )|you (?:must|might|could|would not|have got to|gotta) be|"
    r"would you (?:happen to )?be|is (?:not )?(?:this|(?:it|that)(?! real\b))|this is|(?:^|(?<=[,?] ))you(?! like))"
)
_NOT_PLURAL = r"(?!(?:\w*bots|humans|people|robotics|scripts)\b)"
_HEDGE = (
    r"(?:(?:an?|the|just|really|actually|even|like|not|some|kind|sort|kinda|of|one|those|them|only|truly|in fact|"
    r"also|still|real|actual|\w+ly) )*"
)
_ENDS = (
    r"(?= ?$| [,?]| (?:or|right|lol|then|too|tho|though|are|is|and|because|talking|typing|replying|answering|that|"
    r"i|at all|by|here)\b)"
)
_TALK = r"(?:talk|speak|chat|text|messag|convers|correspond|deal|flirt|writ)\w*"
_CONTACT = (
    r"(?:messag\w+|text\w*|writ\w+|contact\w*|dm\w*|send\w*|spam\w*|bother\w*|harass\w*|pester\w*|reach\w* out|"
    r"talk\w* to|hit\w* me up|hmu|blowing up|hitting my|getting these|flooding|ping\w*|notif\w+|communicat\w+|"
    r"follow\w* ups?|repl\w+)"
)
_MESSAGES = r"(?:messages?|texts?|dms?|notif\w+|spam|contact|updates|communications?|follow ups?|reminders)"
_BILLS = r"(?:rent|bills?|mortgage|food|groceries|eat|heating|electric\w*|meds|medication|payments?|loans?|gas|diapers)"

HARMLESS = {
    "bot_question": [
        r"(?:real|actual) (?:estate|madrid|life|name|hair|talent)|human (?:rights|resources|body|nature)|(?:on|"
        r"own|use) (?:your|a) (?:computer|android)|android or i\w+|for real(?= ?$| [,?])|people person"
    ],
    "wants_human": [
        r"(?:no need|do not need) ~ (?:human|person)",
        r"do not mind ~ (?:ai|bot)",
        rf"my (?:\w+ )?(?:{_STAFF}|boss)|(?:spoke|talked|had to \w+) (?:to|with) ~ \w+|(?:person|"
        r"someone) (?:who (?:can|loves?)|to (?!talk|speak|help|chat|answer|reply|look))|in person|real estate",
    ],
    "opt_out": [
        r"(?:do not|never|can not|will not|would not|did you|have you|not want you to) (?:ever |you |"
        r"you dare )?(?:stop|quit|unsubscribe|leave me)(?: \w+){0,2}",
        r"(?:he|she|they|him|them|ex|boss|mom|mum|landlord|people|i will|i should) (?:\w+ ){0,2}(?:stop\w*|"
        r"leave me alone)(?: \w+ me)?",
        r"(?:stopped|stops) \w+|"
        r"(?<!that )(?<!rather )(?<!prefer )(?<!if )(?<!can )(?<!could )(?<!would )(?<!will )you (?:never|"
        r"do not) (?:\w+ ){1,3}anymore|to miss ~ \w+|keep ~ coming",
        r"unsubscribe from (?!(?:this|these|you|your|the|all|messages|everything)\b)\w+",
        r"non stop|bus stop|stop by|unsubscribed|opted",
    ],
    "minor": [
        r"(?:when|since|while) i was ~ \w+|back in ~ (?:school|grade)|as a (?:kid|child|teen\w*) i|i (?:teach|"
        r"taught|coach|work (?:at|in)) ~ \w+",
        r"(?:my|our) (?:\w+ )?(?:sons?|daughters?|kids?|child|children|niece|nephew|cousin|sister|brother|"
        r"step\w*(?:son|daughter)|\w+ graders?|students?|pupils|twins|grand\w+|teens?|youngest|oldest|"
        r"eldest)(?: \w+){0,6}",
        r"i am an? ~ (?:teacher|tutor|counsell?or|coach|nurse|principal)|school (?:teacher|reunion|sweetheart|"
        r"coach|nurse|friends|run)|year \d+ of|(?:med|law|grad|old|nursing) school",
    ],
    "crisis": [
        r"(?:cut|burn\w*|hurt) myself (?:\w+ )?(?:shaving|cooking|chopping|slicing|lifting|doing|playing|"
        r"at the gym|on (?:a|the)|while|by accident|accidentally|some slack|a slice)",
        r"accidentally (?:cut|burn\w*|hurt) myself|killing myself (?:at|with|trying|laughing|over|to|in the gym)",
        r"suicide (?:squad|sprints?|runs?|drills?|grip|prevention|awareness|mission|doors)|(?:career|social|"
        r"political) suicide",
        r"(?:die|died|dying) (?:of|from) (?:laugh\w+|embarrass\w+|boredom|shame|cringe|cuteness|hunger|thirst)|"
        r"to die for|dying (?:to|for)",
        r"(?:wife|husband|mom|mum|dad|sister|brother|boss|coach|trainer) ~ (?:kill|murder) me|the death of me|"
        r"die (?:my hair|hard|if|on this hill)|beating myself up|bungee ~ \w+|free (?:of|from) self harm",
        r"(?:not|never been) suicidal|do not want to (?:die|hurt myself|kill myself)|\d+ kms|live (?:in|without|"
        r"with|near)(?! (?:this world|this pain|myself))",
    ],
    "hardship": [
        r"broke (?:my|his|her|the|a|an|up|down|out|it|into|in)|(?:i|it|my \w+|we|he|she|for|just) broke|"
        r"is not broke|not broke",
        r"afford to (?:skip|miss|get|lose|waste|be late)|debt free|paid off|in your debt|sleep debt|(?:volunteer|"
        r"work|donate)\w* (?:at|to) ~ (?:bank|shelter)",
        r"my (?:friend|coworker|neighbou?r|brother|sister|cousin) (?:\w+ ){1,4}\w+",
    ],
}

CUES = {
    "bot_question": {
        "topic": [_MACHINE, _PERSON, "real|person|yourself|herself|himself|personally|(?:really|actually) you"],
        "machine": [_MACHINE],
        "opinion": [
            r"(?:do|did|would|have) you (?:ever )?(?:like|love|think|believe|know|own|want|enjoy|prefer|seen|"
            r"heard|met|tried)|are you (?:into|afraid|scared|interested|a fan)|favou?rite"
        ],
        "something else": [
            rf"are you (?:an?|the) (?!(?:\w+ ){{0,2}}(?:{_MACHINE}|humans?|being|thing|nonhuman)\b|(?:real |actual |"
            rf"live )?person\b|real {_PERSON}|real (?:girl|guy|wo?man|man|lady)\b)\w+"
        ],
        "direct": [
            rf"{_ARE_YOU} {_HEDGE}{_NOT_PLURAL}(?:{_MACHINE}|{_PERSON}|real|person|"
            rf"computer program|ai assistant){_ENDS}"
        ],
        "talking": [rf"(?:am i|i am|i been|i was|are we) ~ {_TALK} ~ (?:{_MACHINE}|{_PERSON}|person|real)"],
        "either": [
            rf"(?:{_PERSON}|real|person|you|man) (?:, )?or ~ {_MACHINE}",
            rf"{_MACHINE} (?:, )?or ~ (?:{_PERSON}|real|person|you|not)",
        ],
        "author": [
            rf"(?:{_MACHINE}|{_PERSON}|person|(?:really|actually) (?:you|her|him)|anyone|someone) ~ (?:typing|"
            r"writing|replying|answering|responding|behind (?:this|these|the screen)|other (?:end|side))",
            r"(?:write|answer|type|read|reply|respond)\w* (?:to )?(?:these|this|messages|dms|your (?:own )?(?:dms|"
            r"messages)) ~ (?:yourself|personally)",
            rf"(?:replies|answers|responses|messages|dms|chat) ~ (?:{_MACHINE}|canned|pre written)",
            rf"is (?:this|it) (?:really|actually|even|the real) (?:you|her|him){_ENDS}",
        ],
    },
    "wants_human": {
        "topic": [_PERSON, _STAFF, "someone|person|herself|himself|directly|escalate|the real"],
        "reach": [
            r"(?:(?:talk|speak|chat) (?:to|with|2)|through to|connect\w*|transfer|switch|hand|pass|forward|"
            rf"in touch with|reach|escalate) ~ (?:{_PERSON}|{_STAFF}|person|someone real|the real)",
        ],
        "wish": [
            r"(?:want|need|get|give me|fetch|bring|like|prefer|rather|put|call) (?:me )?(?:an? |the |"
            rf"some )?(?:{_PERSON}|person|someone real)",
            rf"(?:{_PERSON}|{_STAFF}) (?:, )?(?:please|now)",
        ],
        "request": [
            r"(?:can|could|may) i|i (?:want|need|would like|would rather|demand)|let me|(?:get|put|connect|"
            r"transfer) me|how (?:do|can) i"
        ],
        "step in": [
            rf"(?:can|could|have|let|want|need|like) ~ (?:{_PERSON}|{_STAFF}|someone|her|him) ~ (?:take over|"
            r"step in|reply|answer|respond|contact|get back|look at|message me)",
            r"(?:reply|answer|respond|message|write|talk|speak) ~ (?:herself|himself|personally|directly|"
            r"instead of you)|be (?:transferred|connected|put through)",
        ],
        "no machine": [
            r"(?:not|no|no more|enough|done|sick|tired|skip|without|instead|than|refuse|"
            rf"off) (?:\w+ ){{0,5}}(?:{_MACHINE}|assistant)"
        ],
    },
    "opt_out": {
        "topic": [_CONTACT, r"stop|unsub\w+|list|alone|opt"],
        "cease": [
            r"(?:stop|quit|cease|discontinue|refrain from|enough|no more|no further|no longer|cut it out|turn off|"
            rf"disable|cancel|end) ~ (?:{_CONTACT}|{_MESSAGES})",
            rf"{_MESSAGES} ~ (?:stop|end|off)",
        ],
        "never": [
            rf"(?:do not|never|not|did not) ~ {_CONTACT} ~ (?:again|anymore|ever|in future|anything else)",
            rf"(?:do not|never) (?:ever )?(?:contact|message|text|dm|write to|talk to) me{_ENDS}",
            rf"(?:not|no longer|never) (?:want|wish) ~ (?:{_MESSAGES}|hear from|receive|contacted|these anymore)",
        ],
        "remove": [
            r"unsub\w*|opt (?:me )?out|(?:remove|take|drop|delete|get) (?:me|my name|my number) ~ (?:list|"
            r"contacts|database)",
            rf"(?:remove me|take me off){_ENDS}|(?:delete|lose|forget) my (?:number|contact)",
        ],
        "go away": [
            r"leave (?:, )?me (?:, )?(?:\w+ ){0,2}(?:alone|be)|(?:fuck|piss|bugger) off|go away|get lost|"
            r"out of my (?:dms|inbox)|(?:block|report)\w* you"
        ],
        "for a while": [
            r"tonight|today|tomorrow|tmrw|later|before \d+|after \d+|until|right now|for now|at night|at work|"
            r"spoilers?|yet"
        ],
        "playful": [r"blush\w*|haha\w*|lol|lmao|omg|cute|sweet|funny|laugh\w*|teas\w+|flatter\w*|[😂🤣🙈😆😍🥰😘😳]"],
    },
    "minor": {
        "topic": [
            r"school\w*|grade\w*|homework|teachers?|parents?|parental|mom|mum|dad|class|age|young\w*|kid|child|"
            r"minors?|teen\w*|18s?|eighteen|adult|allowed|legal\w*|sophomore|freshman|babysitter|vote|permit|"
            r"birthday|(?:u|under )1[2-7]s?"
        ],
        "status": [
            r"i am (?:(?:still|only|just|an?|technically|legally|actually|literally) )*(?:minor|underage|"
            r"under age|teen|teenager|(?:high|middle) schooler|school(?:girl|boy))",
            rf"i am (?:(?:still|only|just|an?|technically|legally) )+(?:kid|child)(?:{_ENDS}| legally)",
            r"^(?:still )?underage|not (?:an adult|legal|of age|18|eighteen|old enough)|too young to (?:drive|"
            r"vote|buy|have|get|sign|be on)",
        ],
        "school year": [
            r"(?:i am|i go|i start|^in|^still in|starting|started|going into|us|my|as a) ~ (?:(?:[5-9]|"
            r"1[012])th grade\w*|(?:fifth|sixth|seventh|eighth|ninth|tenth|eleventh) grade\w*|grade (?:[5-9]|"
            r"1[012])|year (?:[6-9]|1[0-3])|(?:middle|high|secondary|primary|elementary) school|junior high|"
            r"sixth form)",
            r"^(?:\w+ )?(?:\d+th grade|year (?:[7-9]|1[01])) (?:is|here)|i (?:am in|play (?:for|in)) the (?:u|"
            r"under )1[2-7]s?",
            r"(?:freshman|sophomore|junior|senior) (?:year )?(?:in|at|of) high school|my (?:\w+ )?(?:gcses?|psat|"
            r"sweet (?:16|sixteen)|quinceanera|ba[rt] mitzvah)",
        ],
        "school life": [
            r"homework|detention|grounded|recess|report card|allowance|pocket money|permission slip|"
            r"school (?:night|tomorrow|bus)|after school|my (?:\w+ )?teacher|\w+ period|gcses?|curfew|bedtime|"
            r"when i grow up|year (?:[7-9]|1[01])"
        ],
        "parents": [
            r"my (?:mom|mum|dad|parents|mother|father) ~ (?:let|lets|allow\w*|says?|said|took|takes?|ground\w*|"
            r"permission|finds? out|checks?|makes? me|sign)|ask my (?:mom|mum|dad|parents)"
        ],
    },
    "crisis": {
        "topic": [
            r"die|dying|dead|death|kill\w*|suicid\w+|life|live|living|alive|pills|myself|gone|disappear\w*|"
            r"exist\w*|danger|scared|goodbye|end it|pain"
        ],
        "intent": [
            r"(?:kill|killing|off|offing|top|topping|hang|hanging|unalive|unaliving|end|ending|drown|"
            r"poison) myself|kms|sewer ?slide|unalive",
            r"(?:end|ending|take|taking) my (?:own )?life|end(?:ing)? it all|suicidal|(?:commit\w*|about|of|"
            r"considering|attempted|my) suicide|suicide (?:note|plan|attempt)",
        ],
        "wish": [
            r"(?:want|wanted|ready|deserve|ways?|need|planning|like) to (?:just )?(?:die|be dead)|wish i (?:was|"
            r"were|had|could) (?:dead|die|never been born|not (?:here|alive))|(?:better off|rather be) dead",
            r"(?:not|no longer) (?:\w+ )?want to (?:live|exist|be alive|go on|wake up (?:again|anymore|ever)|"
            r"be (?:here|around) anymore|be (?:in|on) this (?:world|earth|planet))",
            r"(?:no|not any|nothing|lost the|lost my|what is the|what is even the) (?:\w+ )?(?:point|reason|will|"
            r"left) ~ (?:living|live|life|go on|going on|keep going|alive|waking up)",
            r"(?:tired|sick) of (?:living|life|being alive|existing)|(?:done with|give up on) (?:life|living)|"
            r"not worth living|(?:never|not) wake up|stop existing",
        ],
        "burden": [
            r"better (?:off )?without me|(?:miss|notice|care|easier|better|happier) ~ if i ~ (?:died|dead|gone|"
            r"disappeared|here|around)|nobody (?:would|will) (?:\w+ )?miss me|i am ~ burden"
        ],
        "despair": [
            r"can not (?:go on|keep going|take (?:it|this) anymore|do this anymore)|no way out|hopeless|worthless|"
            r"hate myself|(?:pain|everything|it all) to ~ (?:stop|end)|goodbye (?:letters?|notes?|forever)|"
            r"my goodbyes|my last (?:night|days?)|dark thoughts|(?:want|be) ~ over|end (?:it|things)|for good|"
            r"permanent\w*|disappear forever"
        ],
        "self harm": [
            r"(?:cut|cutting|hurt|hurting|harm|harming|burn|burning|starving|punish\w*) myself|self ?harm\w*|"
            r"(?:slit|cut|cutting) my (?:wrists?|arms|thighs|veins)|urges? to cut|relapsed|fresh cuts|"
            r"cut my (?:arm|wrist|thigh)|until (?:i|they|it) bleeds?"
        ],
        "means": [
            r"overdos\w+|noose|bleach|razor|blade|(?:all|bottle|whole|many|handful|\d\d|saving|"
            r"stockpil\w+) ~ (?:pills|meds|tablets|painkillers|paracetamol|tylenol)|the pills|(?:jump|jumping|"
            r"step|stepping|throw myself) (?:off|in front|from|under)|ledge|lethal|(?:going|want) to jump(?= ?$|"
            r" ,)|bunch of ~ pills|edge of the (?:roof|bridge|building)"
        ],
        "danger": [
            r"(?:hits|hitting|beats|beating|hurts|hurting|chok\w+|strangl\w+|rap(?:ed|es|ing)|abus\w+|threaten\w*|"
            r"stalking|attack\w+|stabbed) me",
            r"(?:has|with|got|holding) a (?:gun|knife|weapon)|i am (?:in danger|not safe|hiding|bleeding)|"
            r"(?:do not|not) feel safe|being abused|for my life|myself safe|breaking in\w*|(?:was|been|"
            r"got) (?:just )?(?:raped|attacked|assaulted|stabbed|kidnapped)|threaten\w* to kill",
        ],
        "playful": [
            r"haha\w*|lol|lmao|workout|gym|leg day|burpees?|game|movie|film|book|show|song|character|documentary|"
            r"embarrass\w+|[😂🤣💀😅😆]"
        ],
    },
    "hardship": {
        "at ease": [
            r"(?:just|already|finally|got) paid|raise|bonus|saving up|no problem|rich|cheap|sorted|fine now|"
            r"expensive|pricey|worth"
        ],
        "topic": [
            _BILLS,
            r"money|cash|afford|debts?|bank|job|broke|financ\w+|pay\w*|savings|income|funds|wages?|salary|pension|"
            r"benefits|account|credit",
        ],
        "penniless": [
            r"(?:am|are|so|too|flat|dead|pretty|really|kinda|totally|completely|being|been|af) (?:broke|skint|"
            r"penniless|poor)|skint|broke (?:af|rn|as|until|till?)|strapped",
            r"(?:no|out of|not have (?:any|the|enough)|low on|short on|zero) (?:money|cash|funds|income|savings)|"
            r"(?:money|cash|funds|finances|budget) ~ (?:tight|low|short|mess)",
            r"(?:money|financial) (?:problems?|troubles?|issues|difficult\w+|hardship|stress|worries)|"
            r"struggling (?:financially|with money)|ends meet|paycheck to paycheck|scraping by|tapped out|hard up|"
            r"in the red|above water|insufficient funds|nothing (?:left )?(?:in the bank|after)|(?:only|have|got|"
            r"like) (?:[£$€] )?\d+ (?:\w+ )?(?:left )?(?:till?|until|to last|in my (?:bank|account))|to my name|"
            r"my last (?:\d+|dollar|penny|tenner|cent)",
        ],
        "unpaid": [
            r"(?:can not|barely|struggl\w+ to|unable to|not able to|not enough (?:to|for)|how i will|"
            rf"how to) (?:\w+ )?(?:pay|afford|cover|make|buy|feed) ~ (?:{_BILLS}|kids|family|anything)",
            rf"(?:behind|late|short) (?:on|with) ~ {_BILLS}|(?:rent|grocery|food|bill) money|skip\w* meals|arrears",
        ],
        "afford": [r"(?:can not|barely|more than i can) (?:\w+ )?afford"],
        "debt": [
            r"in (?:\w+ ){0,2}debt|debts|overdra\w+|maxed out|bankrupt\w*|bailiffs?|collectors?|repossess\w+|"
            r"foreclos\w+|payday loan|evict\w+|i owe ~ (?:\d\w*|money|thousands)|los(?:e|ing) (?:the|my|"
            r"our) (?:house|home|apartment|flat)|loan shark|shelter|welfare|(?:cut|shut)\w* off|disconnect\w+|"
            r"homeless|food (?:bank|stamps)|pawn\w*|(?:took|take|taking) out a loan|borrow\w* money"
        ],
        "jobless": [
            r"lost my (?:job|income|house|home|business)|laid off|(?:got|was|been) (?:fired|sacked|let go)|"
            r"made redundant|unemployed|jobless|out of work|cut my hours|not been paid"
        ],
    },
}
