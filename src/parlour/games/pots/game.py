"""Prudent Pot, as the platform knows it."""

from parlour.core import seals
from parlour.games.pots import view
from parlour.games.pots.bots import briefing, episode, tempers
from parlour.games.pots.contracts import wire
from parlour.games.pots.rules import actions, play, settings, table, timeline
from parlour.kit import Bots, Contract, Game, Notice, Page, Rules

GAME = Game(
    name="pots",
    title="Prudent Pot",
    noun="table",
    pitch="Stake chips on five pots. Each wins by its own rule, and every bid changes which.",
    rules=Rules(
        settings=settings.Settings,
        actions=actions.ACTIONS,
        open=table.open_table,
        play=play.play,
        view=view.view,
        legal=play.legal,
        seen_by=seals.seen_by,
        draw_moment=seals.draw_moment,
    ),
    contract=Contract(
        package="parlour.games.pots",
        names=("Pots",),
        edition=3,
        encode_settings=wire.encode_settings,
        lead_up=wire.lead_up,
        calls=wire.calls,
        read=wire.read,
    ),
    due=timeline.due,
    awaiting=timeline.awaiting,
    outcomes=timeline.outcomes,
    bots=Bots(
        strategies=tempers.STRATEGIES,
        assign=tempers.assign,
        briefing=briefing.briefing,
        first_room=settings.FIRST_TABLE,
    ),
    simulation=episode.EPISODE,
    terminal=view.render,
    page=Page(
        summary=view.summary,
        advice=view.advice,
        suggest=settings.suggest,
        about=settings.about,
        owed_for=view.owed_for,
        class_wishes={"preset": "class", "duration": 60, "rounds": 5},
        standing=view.standing,
        opening_pays="fill the first round's pots, for anyone to win",
        notices={"win": Notice("A round ends")},
    ),
)
