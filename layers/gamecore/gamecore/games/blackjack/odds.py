"""The risk in each hand that is still being played."""

from gamecore.kit.cards import PACK
from gamecore.kit.odds import Odds

from .state import BlackjackRules, BlackjackSpectatorView, Hand, total


def odds(view: BlackjackSpectatorView, rules: BlackjackRules) -> Odds | None:
    risks = [_risk(hand) if hand.player_cards and not hand.result else None for hand in view.hands]
    if all(risk is None for risk in risks):
        return None
    return Odds("Chance that a hit busts, from a full pack", risks)


def _risk(hand: Hand) -> float:
    return sum(total((*hand.player_cards, card)).points > 21 for card in PACK) / len(PACK)
