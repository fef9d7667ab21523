"""What wins a game, and what it scores unless the game says otherwise."""

from app.messages import _, all_of, ngettext, sentences
from app.rules.cards import QUEEN, SUITS
from app.rules.game import Game
from app.rules.goals import cards_to_do
from app.rules.piles import DISCARD, WASTE, Role
from app.rules.table import Goal
from app.rules.targets import Neighbours, Outranked
from app.rules.text import Scoring
from app.teaching.rulebook.rule import Rule, Undescribed, dealt, essential, is_pyramid

ACE_WRAPS = _("Ace wraps to King.")


def goal(game: Game) -> Rule:
    table, count = game.table, cards_to_do(game.table)
    match table.goal:
        case Goal.FOUNDATIONS:
            building = _foundations(game)
            win = ngettext(
                "You win when {count} card is on them.",
                "You win when all {count} cards are on them.",
                count,
            )
            return Rule(sentences(building.text, win), building.in_short)
        case Goal.RUNS_REMOVED if table.size == 13 * len(table.names(Role.FOUNDATION)):
            runs = ngettext(
                "Make {count} run of one suit, from King down to Ace.",
                "Make {count} runs of one suit each, from King down to Ace.",
                count // 13,
            )
            leaving = _("A finished run leaves the table by itself.")
            win = _("You win when the last has gone.")
            return Rule(sentences(runs, leaving, win), sentences(runs, leaving))
        case Goal.SUITS_IN_PLACE if not table.names(Role.FOUNDATION):
            columns = ngettext(
                "Make {count} column of one suit, from King down to Ace.",
                "Make {count} columns of one suit each, from King down to Ace.",
                count // 13,
            )
            more = _("All cards must be face up. There are no foundations.")
            return Rule(sentences(columns, more), columns)
        case Goal.ROWS_IN_ORDER:
            rows = _("Put each row in order: one suit, from the Two at its left end to the King.")
            return essential(rows)
        case Goal.HANDS_PASSED if table.hands:
            return essential(
                ngettext(
                    "Make a poker hand in each row, and score at least {count} point in all.",
                    "Make a poker hand in each row, and score at least {count} points in all.",
                    table.hands.pass_mark,
                )
            )
    return essential(_clearing(game, count))


def _clearing(game: Game, count: int) -> str:
    table = game.table
    match table.goal, table.targets.get(DISCARD, table.targets.get(WASTE)):
        case Goal.DISCARDED, Outranked():
            return _("Discard everything but the Aces.")
        case Goal.DISCARDED, _ if table.pairs and is_pyramid(game):
            return _("Clear the pyramid, the stock and the waste.")
        case Goal.TABLEAU_CLEARED, _ if table.pairs and is_pyramid(game):
            return _("Clear the pyramid. The stock and the waste may stay.")
        case Goal.TABLEAU_CLEARED, Neighbours() if not table.overlaps:
            return ngettext(
                "Clear {count} card from the columns onto the waste.",
                "Clear all {count} cards from the columns onto the waste.",
                count,
            )
        case Goal.TABLEAU_CLEARED, Neighbours() if not is_pyramid(game):
            return ngettext(
                "Clear {count} card from the peaks onto the waste.",
                "Clear all {count} cards from the peaks onto the waste.",
                count,
            )
    raise Undescribed(table.goal)


def _foundations(game: Game) -> Rule:
    table, rules = game.table, list(game.foundations.values())
    if not rules or len(rules) != len(table.names(Role.FOUNDATION)):
        raise Undescribed(table.groups.get(Role.FOUNDATION))
    if all(rule.suit is None and rule.size == 13 for rule in rules) and not table.base_varies:
        # Translators: {steps} is a list of numbers, such as "1, 2, 3 and 4".
        steps = _(
            "Build the foundations up to their Kings in any suit, in steps of {steps}.",
            steps=all_of(rule.step for rule in rules),
        )
        return essential(sentences(steps, ACE_WRAPS))
    if any(rule.step != 1 for rule in rules):
        raise Undescribed(rules)
    if is_clock(game):
        hours = _(
            "Build each foundation up in suit until it shows its own number: "
            "Ace for 1, up to Queen for 12."
        )
        return essential(sentences(hours, ACE_WRAPS))
    suits = "".join(sorted(rule.suit or "" for rule in rules))
    if not game.builds_whole_suits or suits != "".join(sorted(SUITS * table.pack.copies)):
        raise Undescribed(rules)
    if table.base_varies:
        building = sentences(_("Build the foundations up in suit from the base rank."), ACE_WRAPS)
    else:
        building = _("Build the foundations up in suit, from Ace to King.")
    if not table.pack.has_twins:
        return essential(building)
    copies = ngettext(
        "Each suit has {count} foundation.", "Each suit has {count} foundations.", len(rules) // 4
    )
    return Rule(sentences(building, copies), building)


def is_clock(game: Game) -> bool:
    """Whether twelve foundations go on in the suits of their first cards, each to its number."""
    position = dealt(game)
    ends = [
        (first.rank + rule.size - 2) % 13 + 1
        for name, rule in game.foundations.items()
        if (first := position.top(name)) and first.suit == rule.suit
    ]
    return ends == list(range(1, QUEEN + 1))


def aim(game: Game) -> str:
    """The one line that a first game shows on the table."""
    match game.table.goal:
        case Goal.FOUNDATIONS:
            return _("To win, move every card to the gold frames.")
        case Goal.RUNS_REMOVED | Goal.SUITS_IN_PLACE:
            return _("To win, put every suit in order, King to Ace.")
        case Goal.ROWS_IN_ORDER:
            return _("To win, put every row in order, Two to King.")
        case Goal.HANDS_PASSED:
            return _("To win, make five good poker hands.")
    if isinstance(game.targets.get(DISCARD), Outranked):
        return _("To win, discard all but the four Aces.")
    return _("To win, clear the cards off the table.")


def scoring(game: Game) -> Scoring:
    if own := game.scoring():
        return own
    if type(game).score is not Game.score:
        raise Undescribed(f"{game.id}'s score")
    start = game.home_count(dealt(game))
    given = ngettext(
        "The deal gives you {count} point to begin with.",
        "The deal gives you {count} points to begin with.",
        start,
    )
    paragraph = sentences(_what_scores(game.table.goal), given if start else None)
    return Scoring((paragraph,), highest=cards_to_do(game.table))


def _what_scores(kind: Goal) -> str:
    match kind:
        case Goal.FOUNDATIONS:
            return _("One point for each card on the foundations.")
        case Goal.TABLEAU_CLEARED | Goal.DISCARDED:
            return _("One point for each card cleared.")
        case Goal.ROWS_IN_ORDER:
            return _(
                "One point for each card that is in order: from a Two at the left end of its row, "
                "as far as that suit rises by ones."
            )
        case Goal.SUITS_IN_PLACE:
            return _(
                "One point for each face-up card that lies directly on the face-up card of its "
                "suit one rank higher, and one for each face-up King at the bottom of a column."
            )
    raise Undescribed(f"the score of {kind}")
