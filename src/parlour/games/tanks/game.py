"""Tank Trust Tactics, as the platform knows it."""

from parlour.core.game.parts import Promises
from parlour.games.tanks.bots import briefing, episode, manners, tempers
from parlour.games.tanks.contracts import records, wire
from parlour.games.tanks.rules import (
    actions,
    battle,
    legal,
    lobby,
    pauses,
    play,
    promises,
    secret,
    settings,
    suggestions,
    timeline,
)
from parlour.games.tanks.views import terminal, view
from parlour.kit import Bots, Contract, Game, Notice, Page, Rules

GAME = Game(
    name="tanks",
    title="Tank Trust Tactics",
    pitch="One action point at a time is too slow, so pool yours with somebody you hope you can trust.",
    rules=Rules(
        settings=settings.Settings,
        actions=actions.ACTIONS,
        open=lobby.open_battle,
        play=play.play,
        view=view.view,
        legal=legal.legal,
        owed=lobby.owed,
        seen_by=secret.seen_by,
        fill_in=battle.fill_in,
        draw_moment=timeline.draw_moment,
        next_change=timeline.next_change,
        clock_notes=timeline.clock_notes,
    ),
    contract=Contract(
        package="parlour.games.tanks",
        names=("Tanks", "Treaties", "Vault"),
        edition=3,
        encode_settings=wire.encode_settings,
        from_records=records.add_the_guest_list,
        calls=wire.calls,
        read=wire.read,
    ),
    due=timeline.due,
    awaiting=timeline.awaiting,
    keep_time=pauses.keep_time,
    outcomes=timeline.outcomes,
    bots=Bots(
        strategies=tempers.STRATEGIES,
        assign=tempers.assign,
        briefing=briefing.briefing,
        manners=manners.mannerly,
        remark=manners.remark,
        own_secrets=secret.own_secrets,
    ),
    simulation=episode.EPISODE,
    terminal=terminal.render,
    nicknames=terminal.numbers,
    page=Page(
        summary=view.summary,
        advice=view.advice,
        suggest=suggestions.suggest,
        about=suggestions.about,
        assume_secrets=secret.assume_the_whole_pool,
        owed_for=lobby.owed_for,
        offers=view.offers,
        deeds=play.DEEDS,
        promises=Promises(promises.made_in, promises.is_broken_by),
        notices={
            "shot": Notice("You are shot"),
            "death": Notice("You are killed"),
            "revival": Notice("You are revived"),
            "curse": Notice("You are cursed"),
            "absence": Notice("You have done nothing for too long"),
            "offer": Notice("You are made an offer", holds=view.is_on_offer),
            "start": Notice("A game begins"),
            "win": Notice("A game ends"),
        },
        play_now=suggestions.PLAY_NOW,
        check_form=suggestions.check_form,
    ),
    records=records.KINDS,
)
