import { count } from "croupier/words.js";

const FACES = [null, "one", "two", "three", "four", "five", "six"];

export const bidWords = ({ BidCount, BidDie }) => count(BidCount, FACES[BidDie], BidDie === 6 ? "sixes" : undefined);
