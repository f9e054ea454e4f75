// A target is shown in the capitals of its own language, unless capitals would spoil it, as they do "pH".

const KEEPS_ITS_CASE = /\p{Ll}\p{Lu}/u;

/** The attributes for the element that holds a card's target. */
export const lettering = ({ target, language }) => ({ lang: language || "en", class: KEEPS_ITS_CASE.test(target) ? "decks-as-written" : "decks-capitals" });
