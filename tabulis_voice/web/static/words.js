// What the pages call the modes, rules, results and colours.

export const MODES = {
  classic: {
    name: "Classic",
    icon: "speech",
    tagline: "Dodge the five taboo words",
    goal: "Get your team to say the top word, without saying any word on the card.",
    summary: "A solved card is +1. Taboo costs a point and voids the card. A passed card goes back into the deck.",
  },
  limited: {
    name: "Limited Words",
    icon: "count",
    tagline: "Make every word count",
    goal: "Get your team to say the word on the card before your words run out.",
    summary:
      "A solved card is +1. A violation voids the card and costs nothing. At the word limit, give the card up or stay silent. Um, uh and er are not words.",
  },
  drawing: {
    name: "Drawing",
    icon: "pencil",
    tagline: "Draw it, and don’t make a sound",
    goal: "Get your team to say the word by drawing it. No letters, and no talking!",
    summary: "A solved card is +1. Taboo costs a point and voids the card. The team sees the drawing, never the card.",
  },
  junior: {
    name: "Taboo Junior",
    icon: "star",
    tagline: "Race to the star. Ages 8 to 12",
    goal: "Help your team guess, but don’t say a word on the card!",
    summary:
      "Your pawn moves one space for each solved card, and its space picks the deck. A squeak discards the card and costs nothing. Pass as often as you like.",
  },
};

export const RULES = {
  word: ["Card words", "a word on the card, in any spelling"],
  form: ["Forms", "running or runner for run"],
  part: ["Parts", "butter or fly for butterfly"],
  abbreviation: ["Short forms", "TV for television, or the reverse"],
  translation: ["Translations", "gato for cat"],
  letter: ["Letters", "starts with B; ends in -tion"],
  length: ["Word length", "three syllables; a short word"],
  number: ["Number hints", "fifth letter of the alphabet"],
  confirm: ["Hot and cold", "warm; nearly; almost there"],
  reference: ["Earlier cards", "like the last card"],
  rhyme: ["Rhymes", "rhymes with spoon"],
  sound: ["Sounds", "woof woof; humming; tapping"],
  speech: ["Speaking", "any word or sound from the one who draws"],
  limit: ["Word limit", "a word past the limit"],
};

const BODY = ["Gestures, mime and facial expressions", "Showing the card to the team"];
const FACE = "Confirming or denying with the face";

export const ONLY_EYES_CATCH = {
  classic: BODY,
  limited: [...BODY, FACE],
  drawing: [
    ...BODY,
    FACE,
    "Drawing letters, numbers or words",
    "Arrows",
    "Punctuation and signs such as\u00a0?\u00a0!\u00a0=",
    "Dashes or gaps that give the number of letters",
    "Pointing at an earlier drawing",
    "Guiding another player’s hand",
  ],
  junior: [],
};

export const COLOURS = {
  green: { name: "Green", theme: "Around the house", icon: "house" },
  orange: { name: "Orange", theme: "Animals", icon: "paw" },
  red: { name: "Red", theme: "Things you wear", icon: "shirt" },
  blue: { name: "Blue", theme: "School", icon: "book" },
};

export const giverDoes = (mode) => (mode === "drawing" ? "draws" : "gives the clues");

export function resultName(mode, result) {
  const violation = mode === "junior" ? "Squeak" : "Taboo";
  return { correct: "Correct", passed: "Passed", violation, given_up: "Given up", unsolved: "Not solved" }[result];
}
