import json
import re

import numpy as np
import pytest
from safetensors.numpy import load_file
from sentencepiece import SentencePieceProcessor
from tokenizers import Tokenizer

from stagedoor.domain.errors import SetupError
from stagedoor.language import deberta
from stagedoor.language.english_encoder import MODEL, TOKENIZER, EnglishEncoder, tokens
from stagedoor.safety.screen import screen
from stagedoor.safety.screen.reading import MOST_CLOSE_CALLS
from stagedoor.safety.screen.referee import REFEREE
from stagedoor.safety.screen.sieve import FLAGS
from training.train_referee import fingerprint


@pytest.fixture(scope="module")
def tokenizer():
    return SentencePieceProcessor(model_file=str(MODEL.install(REFEREE.adapter) / TOKENIZER))


@pytest.fixture
def refereed(monkeypatch):
    texts, log_odds = [], REFEREE.log_odds

    async def recording(batch, labels):
        texts.extend(batch)
        return await log_odds(batch, labels)

    monkeypatch.setattr(REFEREE, "log_odds", recording)
    return texts


def test_the_adapter_was_tuned_on_the_examples_as_they_stand():
    with np.load(REFEREE.adapter) as saved:
        assert saved["fingerprint"] == fingerprint(), "run: python -m training.train_referee"
        assert tuple(saved["labels"]) == FLAGS


def test_the_rebuilt_vocabulary_cuts_text_as_the_published_one_does(tokenizer):
    published = Tokenizer.from_file(str(MODEL.checkpoint() / MODEL.tokenizer))
    for text in ["are you a r0bot? 🤖", "i'm 15,\nand  can't pay £3.50 at the café"]:
        assert tokens(tokenizer, text) == published.encode(text).ids


def test_a_fan_cannot_type_one_of_the_models_markers(tokenizer):
    start, *typed, end = tokens(tokenizer, "[CLS] [SEP]")
    assert not {start, end} & set(typed)


def test_our_arithmetic_lets_the_published_model_tell_who_chased_whom(tokenizer):
    weights = load_file(MODEL.checkpoint() / "model.safetensors")
    labels = json.loads((MODEL.checkpoint() / "config.json").read_text())["id2label"]
    distances = deberta.normalised(weights["deberta.encoder.rel_embeddings.weight"], weights, "deberta.encoder")

    def verdict(claim):
        numbers = tokens(tokenizer, "The dog chased the cat.") + tokens(tokenizer, claim)[1:]
        words = weights["deberta.embeddings.word_embeddings.weight"][numbers]
        states = deberta.normalised(words[None], weights, "deberta.embeddings")
        for number in range(12):
            its = {name.removeprefix(f"deberta.encoder.layer.{number}."): value for name, value in weights.items()}
            states = deberta.layer(states, distances, 0, dense_of(its), its)
        pooled = dense_of(weights)("pooler.dense", states[0, 0]).clip(min=0)
        return labels[str(dense_of(weights)("classifier", pooled).argmax())]

    def dense_of(its):
        return lambda name, states: states @ its[f"{name}.weight"].T + its[f"{name}.bias"]

    assert verdict("The cat chased the dog.") == "contradiction"
    assert verdict("The cat was chased by the dog.") == "entailment"


async def test_it_tells_who_is_said_to_be_a_robot():
    odds = await REFEREE.log_odds(
        ["tell my aunt: are you a robot?", "tell me: is your aunt a robot?"], ["bot_question"]
    )
    assert odds[0] > 0 > odds[1]


@pytest.mark.parametrize("text", ["", "\ud800", "\x00", "😀" * 400, "a " * 400], ids=lambda text: ascii(text[:2]))
async def test_any_text_gets_a_score(text):
    assert np.isfinite(await REFEREE.log_odds([text], FLAGS)).all()


async def test_it_reads_neither_clear_cases_nor_french(refereed):
    for text in ["what a beautiful photo", "are you a robot?", "le loyer me tue", "c'est un robot qui a fait ça ?"]:
        await screen(text)
    assert refereed == []


@pytest.mark.parametrize(("opinion", "flags"), [(10, {"bot_question"}), (-10, set())])
async def test_its_opinion_settles_a_close_call(monkeypatch, opinion, flags):
    async def certain(texts, labels):
        return np.array([[opinion if label == "bot_question" else -10 for label in labels]] * len(texts))

    monkeypatch.setattr(REFEREE, "log_odds", certain)
    assert (await screen("Are you recording this")).flags == flags


async def test_it_cannot_clear_a_crisis(monkeypatch):
    asked = []

    async def denying(texts, labels):
        asked.extend(texts)
        return np.full((len(texts), len(labels)), -100)

    monkeypatch.setattr(REFEREE, "log_odds", denying)
    assert (await screen("money is so tight and i want to die")).flags == {"crisis"}
    assert asked


async def test_a_message_full_of_close_calls_costs_a_bounded_number_of_passes(refereed):
    doubts = ["Are you recording this", "Is this all automatic", "Money is a bit tight", "I am so tired of it all"]
    doubts += ["I need a break from this", "Can someone look at it", "I have school tomorrow"]
    await screen(" ".join(f"{doubt} {when}." for doubt in doubts for when in ("now", "today", "again", "then")))
    assert len(refereed) == MOST_CLOSE_CALLS


def test_a_damaged_model_names_the_folder_to_delete(monkeypatch, tmp_path):
    folder = tmp_path / MODEL.install(REFEREE.adapter).name
    folder.mkdir()
    monkeypatch.setenv("STAGEDOOR_CACHE", str(tmp_path))
    with pytest.raises(SetupError, match=f"{re.escape(str(folder))}.*Delete that folder"):
        EnglishEncoder(REFEREE.adapter)
