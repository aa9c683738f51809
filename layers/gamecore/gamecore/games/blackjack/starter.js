// A Duplicate Blackjack bot. It always bets 10 and plays as the dealer does.

function total(cards) {
  // A card is a rank and a suit: "TH" is the ten of hearts.
  const ranks = cards.map((card) => card[0]);
  const points = ranks.reduce((sum, rank) => sum + (rank === "A" ? 1 : Number(rank) || 10), 0);
  return ranks.includes("A") && points <= 11 ? points + 10 : points;
}

function move(view) {
  // To improve: bet by view.OpponentStack, and count view.AllCardsSeen.
  if (view.Round === 1) return { BetSize: Math.min(10, view.PlayerStack) };
  // To improve: look at view.DealerCards[0], and DOUBLE when you are ahead.
  return { Action: total(view.PlayerCards) < 17 ? "HIT" : "STAND" };
}
