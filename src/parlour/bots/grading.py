"""A tournament between students' submissions, with every one ranked or listed with its reason."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from parlour.bots.standings import standing_of
from parlour.bots.submissions import Submission
from parlour.bots.tournament import Results


def labels_of(submissions: Sequence[Submission]) -> list[str]:
    """What each is called in a ranking. Two students with one name are told apart by their ids, or else by their files."""
    named = Counter(each.student for each in submissions)
    return [
        each.student if named[each.student] == 1 else f"{each.student} ({each.id or each.source})"
        for each in submissions
    ]


def by_student(results: Results, submissions: Sequence[Submission]) -> Results:
    """The results with a label for each file, and a last row for each submission that could not be played."""
    labels = labels_of(submissions)
    label_of = {each.strategy: label for each, label in zip(submissions, labels, strict=True)}

    def faults_of(strategy: str, faults: dict[str, int]) -> dict[str, int]:
        folder, label = f"{Path(strategy).parent}/", label_of[strategy]
        return {f"{label}: {fault.replace(folder, '')}": times for fault, times in faults.items()}

    def pairs(counts: Counter[tuple[str, str]]) -> Counter[tuple[str, str]]:
        return Counter({(label_of[one], label_of[other]): times for (one, other), times in counts.items()})

    ranking = [
        replace(each, strategy=label_of[each.strategy], faults=faults_of(each.strategy, each.faults))
        for each in results.ranking
    ]
    for submission, label in zip(submissions, labels, strict=True):
        if submission.problem:
            ranking.append(replace(standing_of(label, []), faults={f"{label}: {submission.problem}": 1}))
    replays = [
        replay._replace(
            entrants={player: label_of[entrant] for player, entrant in replay.entrants.items()},
            winners=[label_of[entrant] for entrant in replay.winners],
        )
        for replay in results.replays
    ]
    return Results(ranking, pairs(results.meetings), pairs(results.victories), replays)
