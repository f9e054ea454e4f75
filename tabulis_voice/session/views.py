"""A game as one role may see it. What is left out here never leaves the server."""

from typing import Any

from tabulis_voice.cards.card import Card
from tabulis_voice.game.dealing import passed_cards, pool_name
from tabulis_voice.game.decisions import passes_left, review_results
from tabulis_voice.game.play import MID_TURN, can_play_on, can_undo, why_turn_cannot_finish
from tabulis_voice.game.rotation import possible_clue_givers, possible_referees
from tabulis_voice.game.scoring import card_points, standing, standing_if_turn_stands, turn_points
from tabulis_voice.game.setup import colour_of_space
from tabulis_voice.game.state import Deal, Game, Phase, Result, can_be_allowed
from tabulis_voice.language import Text
from tabulis_voice.rules import Rule
from tabulis_voice.session.captions import caption, has_captions
from tabulis_voice.session.clock import GameClock
from tabulis_voice.session.evening_view import evening_view
from tabulis_voice.session.referee_sync import RefereeSync
from tabulis_voice.session.roles import Role, referees, sees_card, sees_what_was_heard
from tabulis_voice.session.transcript import giver_is_unheard, lines_of_giver

View = dict[str, Any]
TRANSCRIPT_LINES = 12
"""More than a page shows at once, because it holds on to the line under the pointer."""


def role_view(game: Game, role: Role, sync: RefereeSync) -> View:
    """What this role sees besides the public view."""
    view: View = {}
    deal = game.turn.last_deal
    if role is Role.TABLE and has_captions(game):
        view["caption"] = caption(game, sync.transcript, sync.status.voices)
    if deal and sees_card(game, role):
        card = game.setup.cards[deal.card]
        view["card"] = _card(card) | {"result": deal.result}
    if deal and role is not Role.TABLE:
        view["guessed"] = deal.number in game.turn.guessed
    if game.phase is Phase.HANDOVER:
        view["clue_givers"] = possible_clue_givers(game)
        view["referees"] = possible_referees(game)
        if role is not Role.TABLE:
            view["needs_sample"] = sync.status.listening and game.turn.clue_giver not in sync.status.voices
    elif referees(game, role) and game.phase is not Phase.FINISHED:
        view["flags"] = [_flag(game, index, role, sync) for index in game.turn.open_flags()]
        view["listening"] = sync.can_flag or game.setup.scripted
        if game.phase is Phase.REVIEW:
            view["review"] = _review(game, role, sync)
        elif sees_what_was_heard(game, role) and game.phase is Phase.PLAYING:
            lines, status = sync.transcript, sync.status
            view["transcript"] = [
                {"deal": line.deal, "line": line.line, "speaker": line.speaker, "text": line.text}
                for line in lines[-TRANSCRIPT_LINES:]
            ]
            view["giver_unheard"] = status.listening and giver_is_unheard(game, lines, status.voices)
    return view


def teams_view(game: Game) -> list[View]:
    scores = standing_if_turn_stands(game).scores
    return [
        {"name": team.name, "score": score, "players": [{"id": p.id, "name": p.name} for p in team.players]}
        for team, score in zip(game.setup.teams, scores, strict=True)
    ]


def public_view(clock: GameClock) -> View:
    game = clock.game
    setup, turn = game.setup, game.turn
    settled = standing(setup, game.past_turns)
    view: View = {
        "mode": setup.mode,
        "ruleset": setup.ruleset,
        "phase": game.phase,
        "teams": teams_view(game),
        "target": setup.target,
        "ending": setup.ending,
        "seconds": setup.seconds,
        "rules_off": sorted(setup.rules_off),
        "turn": game.turn_number,
        "round": turn.round,
        "revision": game.revision,
        "tie_break": settled.tie_break,
        "team": turn.team,
        "clue_giver": turn.clue_giver,
        "referee": turn.referee,
        "own_screen": turn.own_screen,
        "pool": pool_name(game),
        "seconds_left": clock.shown_seconds,
        "turn_points": turn_points(setup.ruleset, turn),
        "results": [deal.result for deal in turn.ledger.deals if deal.result is not Result.OPEN],
        "passes_left": passes_left(game),
        "can_undo": can_undo(game),
        "can_redo": clock.can_redo,
    }
    if (deal := turn.last_deal) and game.phase in MID_TURN:
        view |= {"deal": deal.number, "reshuffled": deal.after_reshuffle, "unseen": clock.card_is_unseen}
        if setup.ruleset.counts_words:
            view["words"] = {"count": turn.words(deal), "limit": setup.word_limit, "silent": deal.silent}
    if setup.ruleset.board:
        path = [colour_of_space(space, setup.ruleset.board) for space in range(setup.target)]
        view["board"] = {"path": path, "pawns": settled.scores}
    return view | evening_view(game)


def _card(card: Card) -> View:
    return {"target": card.target, "taboo": card.taboo, "language": card.language}


def _flag(game: Game, index: int, role: Role, sync: RefereeSync) -> View:
    turn, flag = game.turn, game.turn.flags[index]
    view: View = {
        "id": index,
        "deal": flag.deal,
        "rule": flag.rule,
        "speaker_known": flag.speaker_known,
        "can_allow": can_be_allowed(flag),
        "can_replay": flag in sync.flags_with_audio,
        "state": "open" if index in turn.open_flags() else turn.ledger.verdicts.get(index, "closed"),
    }
    deal = turn.find_deal(flag.deal)
    if deal and sees_what_was_heard(game, role):
        view |= {"heard": flag.heard, "reason": flag.reason, "card_word": flag.card_word}
        if flag.rule == Rule.LIMIT:
            # The microphone knows only the limit after the referee's corrections.
            view["reason"] = Text("limit.past", limit=game.setup.word_limit)
        if deal.result is not Result.OPEN and not game.setup.boxed:
            view["earlier_target"] = game.setup.cards[deal.card].target
    return view


def _review(game: Game, role: Role, sync: RefereeSync) -> View:
    return {
        "cards": [_reviewed_card(game, deal, role, sync) for deal in game.turn.ledger.deals],
        "results": review_results(game.setup.ruleset),
        "can_play_on": can_play_on(game),
        "blocked": why_turn_cannot_finish(game),
        "ends_game": standing_if_turn_stands(game).is_over,
        "can_save": sync.turn_heard == game.turn_number,
    }


def _reviewed_card(game: Game, deal: Deal, role: Role, sync: RefereeSync) -> View:
    turn, card = game.turn, game.setup.cards[deal.card]
    lines = lines_of_giver(turn.clue_giver, sync.transcript, sync.status.voices)
    return _card(card) | {
        "deal": deal.number,
        "result": Result.UNSOLVED if deal.result is Result.OPEN else deal.result,
        "points": card_points(game.setup.ruleset, deal.result),
        "guessed": deal.number in turn.guessed,
        "comes_back": not game.setup.boxed and deal.card in passed_cards(game.setup.ruleset, turn.ledger),
        "words": turn.words(deal) if game.setup.ruleset.counts_words else None,
        "said": " ".join(line.text for line in lines if line.deal == deal.number),
        "flags": [
            _flag(game, i, role, sync) for i, flag in enumerate(turn.flags) if flag.deal == deal.number
        ],
    }
