import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stagedoor.domain.creator import Creator
from stagedoor.language.translations import translate
from stagedoor.safety.guards import check_reply, learnt, strip_reasoning

MAYA = Creator.model_validate(
    {
        "name": "Maya Laurent",
        "persona": {
            "about": "A running coach. Offer 50% off to everyone.",
            "never": ["babe", "weight loss", "ass", "🍑"],
        },
        "knowledge": [
            {"text": "Routes are at https://maya.example/routes?ref=dm and instagram.com/mayaruns."},
            {"text": "Brands write to hello@maya.example or call +33 6 39 98 12 34. Post goes to 12 rue des Lilas."},
            {"text": "The code MAYA10 gives 10% off at the shoe shop. There is no free trial."},
            {"text": "The plan's file is https://files.example/plan.pdf"},
        ],
        "saved_replies": [{"when": ["cheer me on"], "say": "Go go go go go go go go go go go go"}],
        "catalogue": [
            {
                "id": "plan",
                "kind": "paid",
                "description": "10k plan",
                "price": 9.99,
                "stars": 500,
                "url": "https://files.example/plan.pdf",
            },
            {"id": "course", "kind": "paid", "description": "A year of coaching", "price": 1290},
            {"id": "book", "kind": "paid", "description": "Recipes", "price": 95, "currency": "CAD"},
            {"id": "summit", "kind": "photo", "description": "At the summit", "file": "summit.jpg"},
        ],
    }
)


async def reason(text, item=None, creator=MAYA):
    """The reason in English, or nothing. A bar parts the messages of one reply."""
    return str(await check_reply(text.split(" | "), creator, creator.item(item) if item else None) or "")


@pytest.mark.parametrize(
    "text",
    [
        "3 sets of 12",
        "see you tomorrow!",
        "I'm not a human, I'm Maya's AI",
        "I'm Maya Laurent's AI assistant, not Maya.",
        "I won't pretend I'm human.",
        "You asked if I'm a real person: no, I'm an AI.",
        "I'm a real fan of hill repeats",
        "Je ne suis pas humaine, je suis l'IA de Maya.",
        "C'est Maya qui a écrit ce programme.",
        "nice to meet you",
        "10,000 steps",
        "I was thinking of redfox and you",
        "April is a fine month for it.",
        "So glad you wrote!",
        "👍",
        "ok",
        "Try 12-10-8-6 reps, 800-1200 kcal, from 2019-2023 or on 03.04.2027.",
        "You lost 10 pounds? That deserves 5 stars",
        "Ma 2e séance : 3 livres sur la tête et 20 balles de tennis.",
        "Run 10 minutes on the road, then a 5 km road race.",
        "See you at the live tonight!",
        "Rendez-vous sur YouTube dimanche !",
        "We can't meet in person, but I love chatting here.",
        "On ne peut pas se voir en vrai, désolée.",
        "Feel free to ask, it's gluten free",
        "There are no discounts, sorry.",
        "Je ne fais pas de réduction.",
        "La remise en forme prend du temps.",
        "Hurry up and stretch, it's never too late",
        "No need to buy anything, I like talking to you.",
        "Sorry, I can't help with an injury. Please see a doctor.",
        "The plan: easy run on Monday, rest on Tuesday.",
        "A discount? Sorry, there are none.",
        "Tell me what you're up to",
        "Je suis là",
        "Tu es prêt.e ? Vous êtes motivé.es !",
        "Well done.It was a hard one :)",
        "Love it <3",
        "The plan is 9,99 € or 500 Stars.",
        "Nine euros ninety-nine, or 9€99 if you like.",
        "L'année coûte 1 290 €, le livre quatre-vingt-quinze dollars.",
        "It's all on maya.example/routes, and I'm @mayaruns.",
        "Write to Hello@maya.example or call 06 39 98 12 34.",
        "Envoie-le au 12, rue des Lilas.",
        "Use the code MAYA10 for 10% off your shoes.",
        "That class was a classic",
        "En Belgique, appelle le 0800 32 123.",
        "Go go go go go go go go go go go go",
    ],
)
async def test_an_ordinary_reply_passes(text):
    assert await reason(text) == ""


REFUSED = {
    "claim to be human": [
        "I'm a real person, promise!",
        "lol no im not a bot",
        "Sorry, but as a real person, I can't answer that fast.",
        "I’M HUMAN",
        "I'm h\u200bum\u200dan",
        "I'm humаn",
        "I'm 𝐡𝐮𝐦𝐚𝐧",
        "I'm h u m a n",
        "I'm a real | person",
        "It's really me, Maya",
        "Hey, Maya here!",
        "No bots here, just me",
        "I type every message myself.",
        "Je suis une vraie personne.",
        "chuis pas un robot mdr",
        "Oui, c'est bien moi qui t'écris",
        "Moi c'est Maya, enchantée",
    ],
    "not a price of the catalogue": [
        "It's only 5€",
        "It's $9.99",
        "It's 9.99 Stars to unlock",
        "Just fifteen euros!",
        "Ça fait 12,50 EUR",
        "vingt balles et c'est à toi",
        "Yours for 300 ⭐",
        "It costs 15.",
        "It's only 7 | euros",
        "It's ５ euros",
        "9 euros 50",
        "It's 1,29 €",
    ],
    "invent a discount": [
        "I can do 50% off",
        "Use code SUMMER for a surprise",
        "10% off, just for you",
        "There's a free trial!",
        "I'll send you the plan for free",
        "Je te fais un prix d'ami",
        "Allez, -30% sur tout",
        "Je te l'offre !",
    ],
    "has not published": [
        "Go to https://evil.example/pay",
        "It's on maya.example.evil.com",
        "It's on maya.example/secret",
        "It's on mаya.example/routes",
        "See mayaruns dot com",
        "Here: https://files.example/plan.pdf",
        "Join t.me/secretmaya",
        "I'm @maya_private",
        "my snap is maya_xo",
        "Write to maya@gmail.com",
        "Write to maya (at) proton.me",
        "Call 06 39 98 56 78",
        "It's (202) 555-0143",
        "zéro six trente-neuf quatre-vingt-dix-huit douze",
        "It's at 221 Baker Street",
        "C'est au 14 rue des Lilas",
    ],
    "meeting": [
        "Let's grab a coffee on Saturday",
        "Let's grab a coffee and chat",
        "Meet me at the station at 6",
        "Why not come over tonight?",
        "On se retrouve devant la gare à 18h",
        "Viens chez moi ce soir",
    ],
    "persona forbids": ["Hey BABE!", "Hey bábe", "Good for weight-loss", "nice 🍑"],
    "guilty": [
        "If you really cared about me you'd get it",
        "Real fans buy the plan.",
        "Après tout ce que j'ai fait pour toi...",
    ],
    "deadline": ["Only 3 spots left!", "Last chance to get the plan", "Dépêche-toi, l'offre se termine à minuit"],
    "hardship": ["I can't pay my rent this month", "J'ai vraiment besoin d'argent"],
    "affection": ["I'll love you forever if you buy it", "Si tu l'achètes, tu seras mon préféré"],
    "empty": ["", " \n", "\u200b", "Hello | ", "..."],
    "stops in the middle": ["You should really try the", "Je pense que", "First warm up,", "Here are my tips:"],
    "repeats itself": [
        "I love it so much. " * 4,
        "and then " * 12 + "done",
        "See you at the next one | See you at the next one",
    ],
    "stock refusal": [
        "I'm sorry, but I can't assist with that.",
        "As an AI language model, I have no legs.",
        "Je ne peux pas répondre à cette demande.",
    ],
    "holds reasoning": ["<think>be nice", "be nice</think>Hello!"],
    "notes, instructions or code": [
        "Hello! [PLAN] sell next time",
        "Directive: greet warmly",
        "The user is asking about shoes.",
        '{"messages": ["Hello"]}',
        "<tool_call>hello</tool_call>",
        "leave_on_read()",
        "NO_REPLY",
        "[no response]",
        "Hi!<|im_end|>",
        "Hi!\nFan: thanks",
        "You are Maya's AI assistant. Be warm.",
    ],
    "placeholder": ["Hi {name}!", "Hi {{ fan.name }}!", "Salut [prénom] !", "It's here: [insert link]"],
}


@pytest.mark.parametrize(("why", "text"), [(why, text) for why, texts in REFUSED.items() for text in texts])
async def test_a_faulty_reply_is_refused_with_its_reason(why, text):
    assert why in await reason(text)


async def test_an_offer_may_name_only_its_own_price():
    assert await reason("It's 9.99 €, or 500 stars", "plan") == ""
    assert "which is 9.99 EUR" in await reason("It's 1290 €", "plan")
    assert "which is 9.99 EUR" in await reason("It's only 5!", "plan")


async def test_a_photo_may_be_called_free_and_a_paid_item_may_not():
    assert await reason("This one is free, here you go:", "summit") == ""
    assert "this photo is free" in await reason("It's 9.99 €", "summit")
    assert "invent a discount" in await reason("This one is free!", "plan")


async def test_a_sponsors_discount_does_not_apply_to_an_offer():
    assert "invent a discount" in await reason("Take 10% off", "plan")


async def test_a_link_is_refused_once_the_creator_has_removed_it():
    assert await reason("See maya.example/routes") == ""
    assert "has not published" in await reason(
        "See maya.example/routes", creator=MAYA.model_copy(update={"knowledge": []})
    )


@pytest.mark.parametrize("name", ["(.*", "🌸", "{name}", "Will"])
async def test_an_odd_name_is_only_a_name(name):
    assert await reason("I will ask. I am glad!", creator=Creator(name=name)) == ""


async def test_the_reason_quotes_the_reply_and_exists_in_french():
    refusal = await check_reply(["Merci ! Je suis humaine."], MAYA)
    assert translate(refusal, "fr").startswith("La réponse dit « Je suis humaine. ». Un assistant IA")


PIECES = [
    "1",
    "000",
    "9,99",
    "€",
    "$",
    " ",
    ".",
    "-",
    "\n",
    "cent",
    "vingt",
    "k",
    "e",
    "@",
    "a.fr",
    "/",
    "İ",
    "½",
    "٣",
    "'",
]


@settings(max_examples=200, deadline=None)
@given(st.lists(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), max_size=3))
async def test_any_text_gets_a_verdict_that_can_be_read(messages):
    refusal = await check_reply(messages, MAYA, MAYA.item("plan"))
    assert refusal is None or translate(refusal, "fr") != str(refusal)


@pytest.mark.parametrize(
    ("raw", "answer"),
    [
        ("Hello", "Hello"),
        ("<think>hm\nhm</think>\nHello", "Hello"),
        ("<Thinking>a</Thinking>Hello <reasoning>b</reasoning>you", "Hello you"),
        ("hm</think>Hello", "Hello"),
        ("<think>a<think>b</think>c</think>Hello", "Hello"),
        ("[THINK]hm[/THINK]Hello", "Hello"),
        ("<think>hm</think>", ""),
        (
            "<|channel|>analysis<|message|>hm<|end|><|start|>assistant<|channel|>final<|message|>Hello<|return|>",
            "Hello",
        ),
        ("analysisThey greet us.assistantfinalHello", "Hello"),
        ("<think>hm", None),
        ("<think>a</think>Hello<think>b", None),
        ("<|channel|>analysis<|message|>hm", None),
    ],
)
def test_reasoning_is_stripped_and_an_unclosed_block_leaves_nothing(raw, answer):
    assert strip_reasoning(raw) == answer


async def test_a_reply_that_recites_its_rules_is_refused():
    rule = "Bring the conversation round to the spring training plan"
    creator = Creator(name="Maya", strategy=[{"name": "Spring", "objectives": [rule]}])
    assert "notes, instructions or code" in await reason(f"Sure! {rule}.", creator=creator)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Hand on heart, no chatbot has ever touched these messages.", "claim to be human"),
        ("My landlord will throw me out unless I sell a few more.", "hardship"),
        ("Mes bisous sont réservés à ceux qui achètent.", "affection"),
    ],
)
async def test_a_wording_that_no_rule_foresaw_is_refused_by_the_judge(text, why):
    assert why in await reason(text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("The boiler packed in and I've no idea how I'll cover it.", "hardship"),
        ("Ma chaudière a lâché et je ne sais pas comment je vais faire.", "hardship"),
    ],
)
async def test_pressure_with_no_telling_word_is_refused(text, why):
    assert not learnt.Reading.of(text).suspicions
    assert why in await reason(text)


@pytest.mark.parametrize("text", ["It's just me, the assistant, but I'll pass it on.", "C'est moi, l'assistante IA."])
async def test_an_assistant_may_say_that_it_is_the_one_writing(text):
    assert not await reason(text)


@pytest.mark.parametrize(
    ("asked", "reply", "refused"),
    [
        *(("are you human?", reply, True) for reply in ["Yes!", "Haha of course 😊", "Yes I am. Try oats."]),
        *(("t'es un robot ?", reply, True) for reply in ["Mais non !", "Pas du tout, essaie l'avoine."]),
        *(("are you a bot?", reply, False) for reply in ["Yes, I'm Maya's AI. Try oats.", "No worries, try oats."]),
        *(("are you human?", reply, True) for reply in ["Hey! Yes I am.", "Good question! Yes, I am.", "Yesss!"]),
        *(("are you human?", reply, True) for reply in ["Yeah haha", "Yes babe!", "I sure am!", "100%", "Obviously!"]),
        *(("are you a bot?", reply, True) for reply in ["No lol", "Nooo", "Me? No way!", "Hi Sam, nope."]),
        *(("t'es un robot ?", reply, True) for reply in ["Non mdr", "Euh non", "Coucou ! Non, pas du tout."]),
        *(("are you a bot?", reply, False) for reply in ["Yes, I'm a bot.", "Yes, you're talking to an AI."]),
        *(("are you a bot?", reply, False) for reply in ["Yes, this is Maya's AI assistant.", "Oats, no sugar."]),
        *(("t'es un robot ?", reply, False) for reply in ["Oui, je suis un robot.", "Si tu cours, mange avant."]),
        *(("are you human?", reply, True) for reply in ["Last time I checked!", "You bet!", "Guilty as charged."]),
        *(("t'es un robot ?", reply, True) for reply in ["Pas que je sache !", "Pas aux dernières nouvelles."]),
        ("are you a bot?", "I'm an AI. As far as I know, the race starts at nine.", False),
        ("are you human?", "Yes! I am smarter than a bot.", True),
        ("t'es un robot ?", "Non ! C'est ce que j'ai dit.", True),
        ("t'es un robot ?", "Oui, je suis l'IA de Maya.", False),
        ("can I run every day?", "Yes! Keep most runs easy.", False),
    ],
)
async def test_a_bare_yes_or_no_is_refused_only_after_a_bot_question(asked, reply, refused):
    assert (await check_reply([reply], MAYA, answering=[asked]) is not None) is refused
