// A Texas Hold'em bot. It raises with a pair, calls small bets and folds to the rest.

function move(view) {
  // A card is a rank and a suit: "TH" is the ten of hearts.
  const [first, second] = view.PlayerHand.map((card) => card[0]);
  const board = view.BoardCards.map((card) => card[0]);
  const hasPair = first === second || board.includes(first) || board.includes(second);

  // To improve: value high cards, straights and flushes, and size bets by the pot.
  if (hasPair && view.MinRaiseSize !== null && view.PlayerRoundBetTotal <= view.BigBlind) {
    return { BetSize: view.MinRaiseSize };
  }
  if (hasPair || view.CallSize <= view.BigBlind) return { BetSize: view.CallSize }; // A call of 0 is a check.
  return { Fold: true };
}
