from parlour.games.pots import Pots, Settings
from tests.support.arcades import eventually


def test_three_tempers_join_a_person_and_leave_an_idle_table_alone(hosted_with_bots):
    hosted = hosted_with_bots
    table = Pots.create(hosted.player("ann"), Settings(duration=1000, extend=0, bid_cap=100))
    table.invite_bots()
    table.allocate(1, 100)
    hosted.skip(800)
    eventually(lambda: len(table.room().seats) == 4, 30)
    assert sum(name.endswith("(bot)") for name in hosted.get("pots/2")["names"].values()) == 3
    hosted.skip(200)
    eventually(lambda: table.room().round == 2)
    hosted.skip(5000)
    hosted.until_the_house_rests()
    block = hosted.node.journal.head
    hosted.skip(5000)
    hosted.until_the_house_rests()
    assert hosted.node.journal.head == block


def test_they_play_at_table_1_and_at_no_other_uninvited(hosted_with_bots):
    hosted = hosted_with_bots
    ann = hosted.player("ann")
    first, own = Pots(ann, 1), Pots.create(ann)
    for table in (own, first):
        table.allocate(1, table.room().min_bid)
    eventually(lambda: len(first.room().seats) > 1)
    hosted.until_the_house_rests()
    assert list(own.room().seats) == [ann.player]
