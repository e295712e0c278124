"""A tank game's rules for an agent, with the room's own numbers. It says what is allowed, and never what is wise."""

from parlour.games.tanks.rules.settings import Settings
from parlour.kit import count, listing, span


def briefing(settings: Settings) -> str:
    parts = [_the_game(settings), _fighting(settings), _treaties(settings), _the_end(settings)]
    return "\n\n".join("\n".join(filter(None, lines)) for lines in parts)


def _the_game(settings: Settings) -> list[str]:
    if settings.preset == "hex":
        board = (
            f"The board is a hexagon of radius {settings.size}, with axial cells [q, r] and six neighbours. "
            "Distance is the largest of |dq|, |dr| and |dq + dr|."
        )
    else:
        board = (
            f"The board is {settings.size} by {settings.size}. A cell is [x, y], from 0, and has eight neighbours. "
            "Distance is the larger of |dx| and |dy|."
        )
    scope = "in the whole game" if settings.gap_scope == "game" else "for each tank"
    return [
        f"Up to {settings.seats} tanks play. {board} A cell holds one tank, alive or dead. Nothing blocks a shot.",
        f"Each tank starts with {count(settings.hearts, 'heart')}, {count(settings.points, 'point')} and a range of "
        f"{settings.range}. Epochs count from 0, and last {span(settings.epoch)}. "
        "At each new epoch every living tank gains one point. Points that are not spent are kept.",
        f"A heart appears on a free cell every {span(settings.heart_every)}." if settings.heart_every else "",
        f"There is one action every {span(settings.gap)} {scope}, of one step or shot."
        if settings.gap
        else "",
        "Nobody else sees whether points were given, to whom or how many." if settings.secret else "",
    ]


def _fighting(settings: Settings) -> list[str]:
    if settings.upgrade_price:
        upgrade = count(settings.upgrade_price, "point")
    else:
        upgrade = (
            f"{6 if settings.preset == 'hex' else 8} points for each cell of the new range, and a tenth more"
        )
    return [
        "A living tank can do these. A target is another tank within its range.",
        '- {"do": "move", "path": [[x, y]]}: a point for each step to a free neighbouring cell. It picks up a heart there.',
        '- {"do": "shoot", "target": NAME, "shots": 1}: a point for each shot, which takes one heart.'
        + (f" Nobody can shoot before epoch {settings.cease_fire}." if settings.cease_fire else ""),
        '- {"do": "give", "target": NAME, "points": 1}, or with "hearts": 1. A heart revives a dead tank.',
        f'- {{"do": "buy-heart"}}: {count(settings.heart_price, "point")}.' if settings.heart_price else "",
        f'- {{"do": "upgrade"}}: one more range, for {upgrade}.',
        '- {"do": "resign"}: it dies for good, and has no vote.',
        f"A tank with no heart is dead. Whoever shot it, or got its last heart, takes {settings.loot}% of its points.",
        'A dead tank may {"do": "vote", "target": NAME} once an epoch'
        + (", from the epoch after its death" if settings.fair_play else "")
        + ". The living tank with more votes than any other misses its next point.",
    ]


def _treaties(settings: Settings) -> list[str]:
    return [
        'Treaties are public, need no range to offer, and hold through the epoch "until". Each has a number.',
        '- {"do": "offer-pact", "target": NAME, "until": EPOCH, "bond": 0}: once it is accepted, neither can shoot the '
        "other. With a bond of chips from each, a shot is possible: it ends the pact, and the one who was shot gets both bonds."
        + (' Such a shot must have "forfeit": BOND.' if settings.fair_play else ""),
        '- {"do": "offer-trade", "target": NAME, "until": EPOCH, "gives": {"points": 2}, "asks": {"hearts": 1}}: '
        "both halves happen when it is accepted, within range.",
        '- {"do": "accept", "treaty": NUMBER}, and likewise "decline" and "withdraw". A pact ends early if both withdraw.',
        '- {"do": "post-bounty", "target": NAME, "until": EPOCH, "amount": CHIPS}: whoever next shoots the target dead gets it'
        + (" at the end, unless the target is revived." if settings.fair_play else "."),
        '- {"do": "sign-truce"}: the game ends when every living tank has signed. A death or a revival voids the signatures.'
        + (' So does a shot, and {"do": "leave-truce"} takes yours back.' if settings.fair_play else ""),
        "Players can write to everyone or to one player. A message can hold a promise, in the words "
        '"I will not shoot NAME before epoch NUMBER". NAME can be "you" or "anyone". Nothing enforces it.',
    ]


def _the_end(settings: Settings) -> list[str]:
    endgame = (
        f"From epoch {settings.max_epochs - settings.endgame} no heart appears, or is bought, given or traded. "
        "Every range is one longer then, and one longer again each second epoch."
    )
    return [
        endgame if settings.endgame else "",
        "Nobody is revived in the last tenth of the epochs. A revived tank shares the win only if no tank that never died does, "
        "and otherwise keeps the place of its first death. "
        f"A tank that does nothing for more than {count(settings.patience, 'epoch')} is absent until it acts: it need not sign "
        'a truce, and has no share in the win. {"do": "check-in"} is an action that costs nothing.'
        if settings.fair_play
        else "",
        f"The game ends when one tank is left alive, or when epoch {settings.max_epochs} begins. "
        "The survivors take the first places, and the dead follow, the latest death first.",
        f"The prize is the entry fees, {count(settings.entry_fee, 'chip')} each, and any donations. The first three places get "
        f"{listing(f'{share}%' for share in settings.prizes)}. Survivors share equally all that the dead do not get.",
        'Take a seat with {"do": "join"}, and collect what you are owed with {"do": "claim"}.',
    ]
