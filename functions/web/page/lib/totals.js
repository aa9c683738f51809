/** Each seat's total at the start, and after each of `gains`. All are by seat. */
export function runningTotals(start, gains) {
  const totals = [start];
  for (const gain of gains) totals.push(totals.at(-1).map((total, seat) => total + gain[seat]));
  return totals;
}
