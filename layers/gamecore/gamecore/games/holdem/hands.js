// Names a hand for the reader. The server alone decides who wins.

const RANKS = "23456789TJQKA";
const NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");
const ACE = 12;

const several = (rank) => (NAMES[rank] === "six" ? "sixes" : `${NAMES[rank]}s`);
const ranksOf = (cards) => cards.map(([rank]) => RANKS.indexOf(rank)).sort((a, b) => b - a);

/** The top rank of the best straight, if there is one. An ace also comes below a two. */
const straightIn = (ranks) =>
  ranks.find((top) => top >= 3 && [1, 2, 3, 4].every((down) => ranks.includes(top - down < 0 ? ACE : top - down)));

/** The best five cards, as their name and the ranks that part two hands of that name. */
function bestHand(cards) {
  const ranks = ranksOf(cards);
  const suited = [...Map.groupBy(cards, (card) => card[1]).values()].find((same) => same.length >= 5);
  const flush = ranksOf(suited ?? []);
  const sets = [...Map.groupBy(ranks, (rank) => rank).values()].sort((a, b) => b.length - a.length);
  const [[first], [second]] = sets;
  const [most, next] = sets.map((set) => set.length);
  const others = (...used) => ranks.filter((rank) => !used.includes(rank));
  if (straightIn(flush)) return [`straight flush, ${NAMES[straightIn(flush)]} high`, []];
  if (most === 4) return [`four of a kind, ${several(first)}`, others(first).slice(0, 1)];
  if (most === 3 && next >= 2) return [`full house, ${several(first)} over ${several(second)}`, []];
  if (suited) return [`flush, ${NAMES[flush[0]]} high`, flush.slice(1, 5)];
  if (straightIn(ranks)) return [`straight, ${NAMES[straightIn(ranks)]} high`, []];
  if (most === 3) return [`three of a kind, ${several(first)}`, others(first).slice(0, 2)];
  if (next === 2) return [`two pair, ${several(first)} and ${several(second)}`, others(first, second).slice(0, 1)];
  if (most === 2) return [`pair of ${several(first)}`, others(first).slice(0, 3)];
  return [`high card, ${NAMES[first]}`, ranks.slice(1, 5)];
}

/** With the kicker that decides, if the rival's hand has the same name. */
export function handName(cards, rivalCards) {
  const [[name, kickers], [rivalName, rivalKickers]] = [cards, rivalCards].map(bestHand);
  const kicker = name === rivalName ? kickers.find((rank, at) => rank !== rivalKickers[at]) : undefined;
  return kicker === undefined ? name : `${name}, ${NAMES[kicker]} kicker`;
}
