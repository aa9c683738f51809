// The lobby's tables of three or more, and the wait for one to fill.

import { read } from "../lib/api.js";
import { h, refresh } from "../lib/dom.js";
import { count, listed } from "../lib/words.js";
import { waitForTable } from "./offers.js";

const MOST_NAMED = 5;

/** Offers that can't sit together may outnumber the seats, and the table is then still not full. */
export function emptySeats({ Seats, WaitingOffers, WaitingBots }) {
  const seats = `${Math.max(1, Seats - WaitingOffers)} of ${count(Seats, "seat")} empty`;
  return WaitingOffers ? `${seats} · waiting: ${listed(WaitingBots.slice(0, MOST_NAMED))}` : seats;
}

/** Resolves to the game's id, or to nothing if the person stops waiting. */
export async function sitAndWait(root, signal, login, styleId) {
  const left = new AbortController();
  const wanted = AbortSignal.any([signal, left.signal]);
  const status = h("p", { role: "status" }, "Taking a seat.");
  const dialog = h(
    "dialog.panel.waiting",
    { "aria-label": "Waiting for players", onclose: () => left.abort() },
    h("h2", "Waiting for players"),
    status,
    h("p.note", "The game starts when every seat is taken. Keep this page open."),
    h("div.actions", h("button.button", { onclick: () => dialog.close() }, "Stop waiting")),
  );
  async function onWaiting() {
    const { Styles } = await read("styles", wanted, { opponent: login.BotId }, { urgent: true });
    const style = Styles.find((each) => each.GameStyleId === styleId);
    if (style) refresh(status, emptySeats(style));
  }
  root.append(dialog);
  dialog.showModal();
  try {
    return await waitForTable(login, styleId, wanted, onWaiting);
  } catch (error) {
    if (error.name !== "AbortError") throw error; // The person stopped before the arena had answered the offer.
  } finally {
    dialog.remove();
  }
}
