"""Makes the turn that `tabulis demo` plays. Run from the checkout: python -m scripts.make_demo"""

from pathlib import Path

from tests.support.table import Line, StagedCard, stage_turn

CARDS = [
    StagedCard(
        "cheetah",
        ["run", "fast", "spots", "cat", "Africa"],
        [
            Line("p1", "It's a wild hunter, and the one I saw ran past our jeep like a rocket."),
            Line("p2", "Is it a big cat? A lion?"),
            Line("p1", "Thinner than that, with black dots all over."),
            Line("p3", "Oh, it's a cheetah!"),
        ],
    ),
    StagedCard(
        "umbrella",
        ["rain", "wet", "open", "handle", "weather"],
        [
            Line("p1", "You hold it over your head when the sky turns grey."),
            Line("p3", "A hat, for the rain?"),
            Line("p1", "It folds up, and the word has three syllables."),
            Line("p2", "An umbrella!"),
        ],
    ),
    StagedCard(
        "snowball",
        ["throw", "cold", "winter", "fight", "round"],
        [
            Line("p1", "You pack the snow in your hands and aim at your brother."),
            Line("p2", "That must be a snowball!"),
        ],
    ),
]

if __name__ == "__main__":
    folder = Path(__file__).resolve().parent.parent / "tabulis_voice" / "demo"
    print(stage_turn(folder, CARDS, known=("p1", "p2", "p3"), snr_db=35))
