// Names a hand for the reader. The server alone decides who wins.

const RANKS = "A23456789TJQKA";

function hasStraight(cards) {
  const held = [...RANKS].map((rank) => (cards.some((card) => card[0] === rank) ? "x" : " "));
  return held.join("").includes("xxxxx");
}

export function handName(cards) {
  const flush = [..."SHDC"].map((suit) => cards.filter((card) => card[1] === suit)).find((same) => same.length >= 5);
  const [most, next] = [...RANKS.slice(1)]
    .map((rank) => cards.filter((card) => card[0] === rank).length)
    .sort((a, b) => b - a);
  if (flush && hasStraight(flush)) return "straight flush";
  if (most === 4) return "four of a kind";
  if (most === 3 && next >= 2) return "full house";
  if (flush) return "flush";
  if (hasStraight(cards)) return "straight";
  if (most === 3) return "three of a kind";
  if (most === 2) return next === 2 ? "two pair" : "pair";
  return "high card";
}
