from gamenight.contract import Contract, history


class TestBeachcombers(Contract):
    game = "beachcombers"
    options = ({}, {"rounds": 1})

    def layout(self, state):
        piles = [state.bag, state.hand, *state.buckets]
        places = {f"pile {number}": pile.to_list() for number, pile in enumerate(piles)}
        cards = {"cards": state.cards.to_list(), "favourites": state.favourites}
        return places | {place: [("card", card) for card in held] for place, held in cards.items()}

    def twin(self, match, seat):
        """A rival was dealt another favourite. Each takes a turn as the game goes on."""
        if match.over:
            return None
        steps = history(match)
        dealt, shells = steps[0][2], [shell.name for shell in match.game.pack.shells]
        rivals = [other for other in range(match.game.players) if other != seat]
        dealt[rivals[len(steps) % len(rivals)]] = next(name for name in shells if name not in dealt)
        return steps
