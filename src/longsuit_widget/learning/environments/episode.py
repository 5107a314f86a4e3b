"""What the two environments share: the deal, the run of rounds, and the reward."""

from random import Random

from longsuit_widget.game import Match, Rules


def deal(rules: Rules, players: int, rng: Random) -> Match:
    """Any seat may start, so that no seat is better than another."""
    return Match(rules, players, rng.getrandbits(128), first=rng.randrange(players))


def deal_again_if_due(match: Match) -> None:
    if match.game.over and not match.over:
        match.next_round()


def reward(match: Match, seat: int) -> float:
    """0 until the end. Then 1 for winning alone, and the rewards of all the seats add up to 0."""
    if not match.over:
        return 0.0
    share = (seat in match.winners) / len(match.winners)
    return (share * match.players - 1) / (match.players - 1)
