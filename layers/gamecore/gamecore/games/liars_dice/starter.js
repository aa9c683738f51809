// A Liar's Dice bot. It bids on its commonest face, and challenges once the count gets high.

function move(view) {
  const held = (face) => view.Dice.filter((die) => die === face).length;
  const face = view.Dice.reduce((best, die) => (held(die) > held(best) ? die : best));
  if (view.Bids.length === 0) return { BidCount: 1, BidDie: face };

  const last = view.Bids.at(-1);
  const diceInPlay = view.Seats.reduce((sum, seat) => sum + seat.DiceCount, 0);
  // To improve: work out the odds of the bid from your own dice, allow for view.OnesWild, and bluff.
  if (last.BidCount > diceInPlay / 3) return { Challenge: true };
  // A bid raises the count, or keeps it and raises the face.
  return { BidCount: face > last.BidDie ? last.BidCount : last.BidCount + 1, BidDie: face };
}
