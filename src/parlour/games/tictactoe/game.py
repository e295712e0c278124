"""CrowdSourced TicTacToe, as the platform knows it."""

from parlour.games.tictactoe import view
from parlour.games.tictactoe.bots import briefing, episode, tempers
from parlour.games.tictactoe.contracts import wire
from parlour.games.tictactoe.rules import actions, match, openings, play, settings, timeline
from parlour.kit import Bots, Contract, Game, Notice, Page, Rules

GAME = Game(
    name="tictactoe",
    title="CrowdSourced TicTacToe",
    noun="match",
    pitch="Three levels on a growing board. The crowd stakes chips to design them, and hides stars and bombs.",
    rules=Rules(
        settings=settings.Settings,
        actions=actions.ACTIONS,
        open=match.open_match,
        play=play.play,
        view=view.view,
        legal=play.legal,
        seen_by=match.seen_by,
        draw_moment=timeline.draw_moment,
    ),
    contract=Contract(
        package="parlour.games.tictactoe",
        names=("TicTacToe",),
        made_by_players=("Level",),
        edition=3,
        encode_settings=wire.encode_settings,
        calls=wire.calls,
        read=wire.read,
    ),
    due=timeline.due,
    awaiting=timeline.awaiting,
    outcomes=timeline.outcomes,
    bots=Bots(
        strategies=tempers.STRATEGIES,
        assign=tempers.assign,
        manners=tempers.mannerly,
        briefing=briefing.briefing,
        seatless=("governor", "bidder", "bidder", "bidder"),
        default_settings=settings.house_settings,
    ),
    simulation=episode.EPISODE,
    terminal=view.render,
    page=Page(
        summary=view.summary,
        advice=view.advice,
        suggest=settings.suggest,
        about=settings.about,
        live_advice=view.live_advice,
        class_wishes={"length": 600},
        standing=view.standing,
        opening_pays="are the rewards for whoever designs levels 2 and 3. What nobody earns comes back",
        deeds=(play.REVEALS_MISSED,),
        notices={"start": Notice("A game begins"), "win": Notice("A game ends")},
        play_now=settings.PLAY_NOW,
    ),
    records=openings.RECORDS | tempers.RECORDS,
)
