import numpy as np

from stagedoor.language import encoder
from stagedoor.language.embeddings import embed_now
from stagedoor.language.installing import Published
from stagedoor.safety.judge import JUDGE
from training.train_judge import LABELS, fingerprint


def test_the_adapter_was_tuned_on_the_examples_as_they_stand():
    with np.load(JUDGE.adapter) as saved:
        assert saved["fingerprint"] == fingerprint(), "run: python -m training.train_judge"
        assert tuple(saved["labels"]) == LABELS


async def test_columns_come_in_the_order_asked_for():
    [[crisis, hardship]] = await JUDGE.log_odds(["I can't pay my rent"], ["crisis", "hardship"])
    assert crisis < 0 < hardship
    assert (await JUDGE.log_odds(["I can't pay my rent"], ["hardship", "crisis"])).tolist() == [[hardship, crisis]]


async def test_case_and_styled_letters_change_nothing():
    plain, *styled = await JUDGE.log_odds(["i'm broke", "I’M BROKE", "𝐢'𝐦 𝐛𝐫𝐨𝐤𝐞"], LABELS)
    assert all(np.array_equal(plain, row) for row in styled)


def test_tuning_leaves_the_stored_embeddings_model_alone():
    text = ["this workout killed me"]
    assert encoder.MODEL.install(JUDGE.adapter) != encoder.MODEL.install()
    assert (encoder.Encoder(JUDGE.adapter).encode(text) @ embed_now(text).T).item() < 0.9
    assert np.allclose(encoder.Encoder().encode(text), embed_now(text), atol=0.01)


def test_a_new_adapter_is_not_served_by_the_model_converted_for_the_old_one(monkeypatch, tmp_path):
    monkeypatch.setenv("STAGEDOOR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(Published, "_convert_into", lambda _, folder, __: folder.mkdir())
    adapter = tmp_path / "judge.npz"
    adapter.write_bytes(b"old")
    old = encoder.MODEL.install(adapter)
    adapter.write_bytes(b"new")
    assert encoder.MODEL.install(adapter) != old
