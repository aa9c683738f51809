// Names and compares hands for the reader. The server alone decides who gets which chips.

import { listed } from "croupier/words.js";

const RANKS = "23456789TJQKA";
const NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");
const ACE = 12;

const several = (rank) => (NAMES[rank] === "six" ? "sixes" : `${NAMES[rank]}s`);
const ranksOf = (cards) => cards.map(([rank]) => RANKS.indexOf(rank)).sort((a, b) => b - a);

/** The top rank of the best straight, if there is one. An ace also comes below a two. */
const straightIn = (ranks) =>
  ranks.find((top) => top >= 3 && [1, 2, 3, 4].every((down) => ranks.includes(top - down < 0 ? ACE : top - down)));

/** The best five cards: their name, the ranks that part two hands of that name, and a number that orders all hands. */
function bestHand(cards) {
  const ranks = ranksOf(cards);
  const suited = [...Map.groupBy(cards, (card) => card[1]).values()].find((same) => same.length >= 5);
  const flush = ranksOf(suited ?? []);
  const sets = [...Map.groupBy(ranks, (rank) => rank).values()].sort((a, b) => b.length - a.length);
  const [[first], [second]] = sets;
  const [most, next] = sets.map((set) => set.length);
  const [suitedTop, top] = [flush, ranks].map(straightIn);
  function hand(kind, name, named, kickerCount = 0, from = ranks) {
    const kickers = from.filter((rank) => !named.includes(rank)).slice(0, kickerCount);
    const strength = [kind, ...named, ...kickers].reduce((sum, digit, at) => sum + digit * RANKS.length ** (5 - at), 0);
    return { name, kickers, strength };
  }
  if (suitedTop) return hand(8, `straight flush, ${NAMES[suitedTop]} high`, [suitedTop]);
  if (most === 4) return hand(7, `four of a kind, ${several(first)}`, [first], 1);
  if (most === 3 && next >= 2) return hand(6, `full house, ${several(first)} over ${several(second)}`, [first, second]);
  if (suited) return hand(5, `flush, ${NAMES[flush[0]]} high`, [flush[0]], 4, flush);
  if (top) return hand(4, `straight, ${NAMES[top]} high`, [top]);
  if (most === 3) return hand(3, `three of a kind, ${several(first)}`, [first], 2);
  if (next === 2) return hand(2, `two pair, ${several(first)} and ${several(second)}`, [first, second], 1);
  if (most === 2) return hand(1, `pair of ${several(first)}`, [first], 3);
  return hand(0, `high card, ${NAMES[first]}`, [first], 4);
}

const handOf = (deal, seat) => bestHand([...deal.Hands[seat], ...deal.BoardCards]);

/** Those of the seats that hold the best hand among them. */
export function bestOf(deal, seats) {
  const strengths = seats.map((seat) => handOf(deal, seat).strength);
  return seats.filter((_, at) => strengths[at] === Math.max(...strengths));
}

/** With the kickers that part it from any rival's hand of the same name. */
export function handName(deal, seat, rivals) {
  const { name, kickers } = handOf(deal, seat);
  const alike = rivals.map((rival) => handOf(deal, rival)).filter((hand) => hand.name === name);
  const partedAt = alike.map((hand) => kickers.findIndex((rank, at) => rank !== hand.kickers[at]));
  const deciding = kickers.filter((_, at) => partedAt.includes(at)).map((rank) => NAMES[rank]);
  return deciding.length ? `${name}, ${listed(deciding)} kicker${deciding.length > 1 ? "s" : ""}` : name;
}
