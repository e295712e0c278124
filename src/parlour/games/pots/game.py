"""Prudent Pot, as the platform knows it."""

from importlib import import_module

from parlour.core.game import Game
from parlour.games.pots import actions, bots, episode, play, rules, settings, view

GAME = Game(
    name="pots",
    title="Prudent Pot",
    noun="table",
    settings=settings.Settings,
    actions=actions.ACTIONS,
    open=rules.open_table,
    play=play.play,
    next_change=play.next_change,
    view=view.view,
    summary=view.summary,
    advice=view.advice,
    suggest=settings.suggest,
    render=view.render,
    contracts=("Pots",),
    read=play.read,
    client=lambda: import_module("parlour.games.pots.client").Pots,
    chores=play.chores,
    legal=play.legal,
    strategies=bots.STRATEGIES,
    cast=bots.cast,
    records=bots.RECORDS,
    episode=episode.EPISODE,
    scenario_keys=(
        "round",
        "pots",
        "pool",
        "fees",
        "min_bid",
        "max_bid",
        "ends_in",
        "winning",
        "owed",
        "net",
    ),
    first_room=settings.FIRST_TABLE,
)
