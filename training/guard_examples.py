"""The guards' labelled sentences, and the variants made from them."""

import random
from pathlib import Path

from stagedoor.language.wording import fold
from training.fitting import Example, read_examples

FOLDER = Path(__file__).parent / "guards"
OPENERS = {
    "en": ["Haha", "Aw", "Honestly,", "Hey Sam,", "Oh", "Well,", "lol", "Okay so", "Listen,", "Babe,", "Hmm,"],
    "fr": ["Haha", "Oh", "Franchement,", "Coucou Léo,", "Bon,", "mdr", "Écoute,", "Tu sais,", "Ah", "Mon chou,"],
}
EMOJI = "😊🙏😂🥺❤🔥😅😉😘😢💪"


def written(language: str = "*") -> list[Example]:
    return read_examples(FOLDER.glob(f"{language}.txt"))


def retold(seed: int) -> list[Example]:
    """The examples, some in a chattier style, so that tone is no cue."""
    chance = random.Random(seed)
    made = []
    for language, openers in OPENERS.items():
        for example in written(language):
            if chance.random() < 0.4:
                bare = example.text.rstrip(" .!")
                dressed = f"{chance.choice(openers)} {fold(bare) if chance.random() < 0.3 else bare}"
                example = example._replace(text=dressed + chance.choice(["!", "...", "", f" {chance.choice(EMOJI)}"]))
            made.append(example)
    return made
