"""Tank Trust Tactics, as the platform knows it."""

from importlib import import_module

from parlour.core.game import Game
from parlour.games.tanks import actions, bots, episode, legal, play, settings, terminal, timeline, view, wire
from parlour.games.tanks.rules import lobby, secret

GAME = Game(
    name="tanks",
    title="Tank Trust Tactics",
    noun="game",
    settings=settings.Settings,
    actions=actions.ACTIONS,
    open=lobby.open_battle,
    play=play.play,
    next_change=timeline.next_change,
    tidings=timeline.tidings,
    draw_moment=timeline.draw_moment,
    unasked=timeline.unasked,
    seen_by=secret.seen_by,
    view=view.view,
    summary=view.summary,
    advice=view.advice,
    suggest=settings.suggest,
    render=terminal.render,
    contracts=("Tanks", "Treaties", "Vault"),
    read=wire.read,
    client=lambda: import_module("parlour.games.tanks.client").Tanks,
    chores=lambda battle, now, house: ((None, action) for action in timeline.upkeep(battle, now)),
    legal=legal.legal,
    strategies=bots.STRATEGIES,
    cast=bots.cast,
    episode=episode.EPISODE,
    replayable=episode.replayable,
    scenario_keys=("phase", "seats", "epoch", "tanks", "hearts", "owed", "net"),
    records=wire.RECORDS,
)
