"""The last reader, for close calls in English.

"Are you a person?" and "are you a dog person?" differ in grammar more than in words, and the other readers go mostly
by the words.
"""

from stagedoor.language.classifier import HEADS
from stagedoor.language.english_encoder import EnglishEncoder
from stagedoor.safety.tuned import TunedModel

REFEREE = TunedModel(EnglishEncoder, HEADS / "referee.npz")
