// All that a game's page.js may import from the page. Hosts' own games rely on these names.

import { h, range, svg } from "../lib/dom.js";
import { keyButton } from "../lib/keys.js";
import { runningTotals } from "../lib/totals.js";
import { count, listed, number, signed } from "../lib/words.js";
import { card, cards, chips, die, FACE_DOWN, net, plate, seatMark } from "../parts/pieces.js";
import { bySeat, chipsForm } from "../play/controls.js";

export const KIT = {
  "croupier/controls.js": { bySeat, chipsForm },
  "croupier/dom.js": { h, range, svg },
  "croupier/keys.js": { keyButton },
  "croupier/pieces.js": { card, cards, chips, die, FACE_DOWN, net, plate, seatMark },
  "croupier/totals.js": { runningTotals },
  "croupier/words.js": { count, listed, number, signed },
};
