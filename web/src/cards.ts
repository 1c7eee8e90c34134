import { labelled, make } from "./dom";

const SUITS: Record<string, [string, string]> = {
  C: ["♣", "Clubs"],
  D: ["♦", "Diamonds"],
  H: ["♥", "Hearts"],
  S: ["♠", "Spades"],
};

export function card(face: string): HTMLElement {
  const [value, letter] = [face.slice(0, -1), face.slice(-1).toUpperCase()];
  const [sign, suit] = SUITS[letter] ?? [letter, letter];
  const drawn = make("span", `card ${suit}`, make("span", "", value), make("span", "", sign));
  drawn.role = "img";
  return labelled(drawn, `${value} of ${suit}`);
}
