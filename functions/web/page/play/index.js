// How a person plays each game. Every game has:
//   styleId: the style with a clock for people; help: the rules in brief;
//   view(state, seat, before): the seat's GameState in the shape of a spectator's view, so that one drawing serves both;
//   controls(state, send): the buttons for a move.
// It may add:
//   results(state, view, seat): a view for each deal that has ended lately, oldest first, if several can end at once;
//   isNews(state): whether the latest is worth a pause.

import { blackjack } from "./blackjack.js";
import { fourInARow } from "./four-in-a-row.js";
import { holdem } from "./holdem.js";
import { liarsDice } from "./liars-dice.js";

export const PLAY = { holdem, blackjack, four_in_a_row: fourInARow, liars_dice: liarsDice };
