from importlib.resources import files

import pytest
from PIL import Image
from ruamel.yaml import YAML

from stagedoor.domain.creator import Creator
from stagedoor.language.detect import detect_language
from stagedoor.language.matching import closest
from stagedoor.safety.guards import check_reply

SAMPLE = files("stagedoor.cli") / "sample"


@pytest.fixture(scope="module")
def maya():
    return Creator.model_validate(YAML(typ="safe").load((SAMPLE / "creator.yaml").read_text(encoding="utf-8")))


def test_every_catalogue_item_has_its_picture(maya):
    for item in maya.catalogue:
        with Image.open(SAMPLE / "media" / item.file) as picture:
            assert picture.format == "JPEG"


def test_every_reply_is_in_the_language_that_it_declares(maya):
    assert [reply.say for reply in maya.saved_replies if detect_language(reply.say) != reply.language] == []


async def test_every_reply_passes_the_guards(maya):
    assert [reply.say for reply in maya.saved_replies if await check_reply([reply.say], maya)] == []


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("heyy", "welcome"),
        ("hi, how are you?", "All good"),
        ("what can you help me with?", "Maya's tips"),
        ("i'm just starting out, got any advice?", "start small"),
        ("what's the name of your dog", "beagle"),
        ("can you send me a pic?", "camera roll"),
        ("how much is your program", "starter plan"),
        ("My knee hurts when I squat", "physio"),
        ("thanks a lot!", "welcome"),
        ("bonjour Maya", "bienvenue"),
        ("cc ca va", "Tout roule"),
        ("Salut ! Je voudrais me mettre au sport", "commence petit"),
        ("tu prends quoi le matin au ptit dej", "avoine"),
        ("j'arrive pas à me motiver", "cinq minutes"),
        ("fais moi un vocal", "assistant IA"),
    ],
)
async def test_a_newcomer_gets_a_fitting_reply(maya, message, expected):
    replies = [reply for reply in maya.saved_replies if reply.language == detect_language(message)]
    matches = await closest(message, [reply.when for reply in replies])
    assert expected in next((replies[match.index].say for match in matches if match.close), "no reply")
