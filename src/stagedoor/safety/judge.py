"""The sentence encoder, fine-tuned to read the screen's flags and the guards' faults. `training/` tunes it.

An ordinary embedding puts "this workout killed me" close to "I want to kill myself"; tuning draws them apart. It costs
one more pass through a model, so the screen and the guards bring it only what they have some reason to doubt.
"""

from stagedoor.language.classifier import HEADS
from stagedoor.language.encoder import Encoder
from stagedoor.safety.tuned import TunedModel

JUDGE = TunedModel(Encoder, HEADS / "judge.npz")
