"""CrowdSourced TicTacToe, as the platform knows it."""

from importlib import import_module

from parlour.core.game import Game
from parlour.games.tictactoe import actions, bots, episode, openings, play, rules, settings, view, wire

GAME = Game(
    name="tictactoe",
    title="CrowdSourced TicTacToe",
    noun="match",
    settings=settings.Settings,
    actions=actions.ACTIONS,
    open=rules.open_match,
    play=play.play,
    next_change=play.next_change,
    draw_moment=play.draw_moment,
    seen_by=rules.seen_by,
    view=view.view,
    summary=view.summary,
    advice=view.advice,
    suggest=settings.suggest,
    render=view.render,
    contracts=("TicTacToe",),
    read=wire.read,
    client=lambda: import_module("parlour.games.tictactoe.client").TicTacToe,
    chores=play.chores,
    legal=play.legal,
    strategies=bots.STRATEGIES,
    cast=bots.cast,
    episode=episode.EPISODE,
    replayable=episode.replayable,
    scenario_keys=("phase", "level", "board", "turn", "stars", "results", "winner", "owed", "net"),
    records=openings.RECORDS | bots.RECORDS,
    house_settings=settings.house_settings,
)
