"""A Duplicate Blackjack bot. It always bets 10 and plays as the dealer does."""

from croupier import BlackjackMove, BlackjackView

GAME = "blackjack"


def total(cards: list[str]) -> int:
    # A card is a rank and a suit: "TH" is the ten of hearts.
    ranks = [card[0] for card in cards]
    points = sum(1 if rank == "A" else 10 if rank in "TJQK" else int(rank) for rank in ranks)
    return points + 10 if "A" in ranks and points <= 11 else points


def move(view: BlackjackView) -> BlackjackMove:
    if view.round == 1:
        # To improve: bet by view.opponent_stack, and count view.all_cards_seen.
        return BlackjackMove(bet_size=min(10, view.player_stack))
    # To improve: look at view.dealer_cards[0], and DOUBLE when you are ahead.
    return BlackjackMove(action="HIT" if total(view.player_cards) < 17 else "STAND")
