/** Who can be given a seat. @type {[string, string][]} */
export const PLAYERS = [
  ["person", "A friend"],
  ["easy", "An easy bot"],
  ["normal", "A normal bot"],
  ["hard", "A hard bot"],
];
