// Who won a deal, and how.

import { count, listed, number } from "croupier/words.js";
import { potsOf, sum, unfolded } from "./betting.js";
import { bestOf, handName } from "./hands.js";

export const shownHand = (deal, seat) => handName(deal, seat, unfolded(deal));

function withoutShowdown(deal, scene) {
  const [winner, last] = [deal.Nets.findIndex((amount) => amount > 0), deal.Actions.at(-1)];
  const won = `${scene.who(winner)} won ${number(deal.Nets[winner])}`;
  return last?.Fold ? `${scene.who(last.Seat)} folded. ${won}.` : `${won}, as nobody else was left in the deal.`;
}

/** The pots, by the seats that they went to. */
function awards(deal, pots) {
  const byWinners = Map.groupBy(pots, (pot) => String(bestOf(deal, pot.seats)));
  return [...byWinners.values()].map((same) => ({
    winners: bestOf(deal, same[0].seats),
    sides: same.filter((pot) => pot !== pots[0]).length,
    chips: sum(same.map((pot) => pot.chips)),
  }));
}

function showdown(deal, scene) {
  const [seats, pots] = [unfolded(deal), potsOf(deal, scene.rules)];
  const [best, who] = [bestOf(deal, seats), (winners) => listed(winners.map(scene.who))];
  const [hand, paid] = [shownHand(deal, best[0]), pots && awards(deal, pots)];
  if (paid?.length > 1) {
    function sentence({ winners, sides, chips }, at) {
      const named = [at === 0 && "the main pot", sides > 1 ? count(sides, "side pot") : sides === 1 && "a side pot"];
      const worth = sides + (at === 0) > 1 ? `, ${number(chips)} in all` : ` of ${number(chips)}`;
      const took = `${winners.length > 1 ? "split" : "took"} ${listed(named.filter(Boolean))}${worth}`;
      return `${who(winners)} ${took}: ${shownHand(deal, winners[0])}.`;
    }
    return paid.map(sentence).join(" ");
  }
  if (best.length > 1) {
    if (deal.Hands.length === 2) return `The pot was split: both had ${hand}.`;
    return `${who(best)} split the ${pots ? "" : "main "}pot: ${best.length > 2 ? "all" : "both"} had ${hand}.`;
  }
  const others = seats.filter((seat) => seat !== best[0]);
  const rest = others.length > 1 ? `the best of ${seats.length} hands` : `against ${shownHand(deal, others[0])}`;
  return `${who(best)} won ${number(deal.Nets[best[0]])}: ${hand}, ${rest}.`;
}

export function verdict({ Previous: deal }, scene) {
  if (!deal.Showdown) return withoutShowdown(deal, scene);
  return (deal.Actions.length ? "" : "A blind was all-in. ") + showdown(deal, scene);
}
