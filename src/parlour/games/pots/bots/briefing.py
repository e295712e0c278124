"""A table's rules for an agent, with its own numbers. It says what is allowed, and never what is wise."""

from parlour.games.pots.rules.settings import Settings
from parlour.kit import count, span


def briefing(settings: Settings) -> str:
    cap = f", but at most {settings.bid_cap:,}" if settings.bid_cap else ""
    extension = f"A move in the last {span(settings.extend)} sets the time left to that."
    if settings.fair_play:
        extension += " Once a round has lasted twice its length, only those who have bid in it can move."
    if settings.sealed:
        extension = (
            "Bids are sealed: nobody sees one until the round closes, and the limits are those of the round's start. "
            "Each puts up twice the largest bid as a deposit, and the rest of that comes back. No stake can be moved."
        )
    lines = [
        f"A table plays {count(settings.rounds, 'round') if settings.rounds else 'one round after another'}. A round lasts {span(settings.duration)}.",
        extension if settings.extend or settings.sealed else "",
        "A round starts with a fifth of the pool in each of five pots. When it ends, each pot wins or loses by its total:",
        "- Pot 1 wins if it is lower than each of the other four.",
        "- Pot 2 wins if it is even.",
        "- Pot 3 wins if it is the third of the five in order, and equal to no other.",
        "- Pot 4 wins if it is odd.",
        "- Pot 5 wins if it is higher than each of the other four.",
        "Several pots can win. A pot in which no player has a stake loses.",
        "Each winning pot keeps its total, and gets a share of half of the losing pots, in proportion to its total. "
        f"Less a fee of {settings.winning_fee}%, that is shared among its players in proportion to their stakes. "
        "All the rest goes to the pool for the next round.",
        "A player can do these:",
        '- {"do": "allocate", "pot": 1, "amount": CHIPS}: stakes from the minimum bid to twice that. The minimum is a fifth '
        f"of the sum of the pots, and at least {settings.bid_floor:,}{cap}. A player allocates to a pot once in a round, "
        f"and to {count(settings.max_pots, 'pot')} at most.",
        '- {"do": "reallocate", "from": 1, "to": 2}: moves a whole stake to a pot in which the player has none. '
        f"{settings.reallocation_fee}% of it goes to the pool. It can be done {count(settings.max_reallocations, 'time')} in a round."
        if not settings.sealed
        else "",
        '- {"do": "fund", "amount": CHIPS}: adds to the pool.',
        '- {"do": "claim"}: collects winnings, which never expire.',
    ]
    return "\n".join(filter(None, lines))
