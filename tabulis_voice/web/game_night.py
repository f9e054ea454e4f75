"""The room in ordinary play: setup, saved games, rematches and what is remembered between them."""

import asyncio
import secrets
import time
from pathlib import Path

from tabulis_voice.cards.library import DeckLibrary
from tabulis_voice.errors import UserError
from tabulis_voice.game.play import new_game
from tabulis_voice.game.setup import Setup
from tabulis_voice.game.state import Game, Phase, Stale
from tabulis_voice.live.ears import Banner, Ears
from tabulis_voice.web import messages
from tabulis_voice.web.game_view import View, teams_view
from tabulis_voice.web.match import Match
from tabulis_voice.web.memory import Memory
from tabulis_voice.web.phones import Tokens
from tabulis_voice.web.preferences import Preferences
from tabulis_voice.web.preparing import preferences_like, prepare_setup
from tabulis_voice.web.room import Room
from tabulis_voice.web.screen import NO_ENTRY, Screen
from tabulis_voice.web.shelf import Shelf


class GameNight(Room):
    def __init__(self, ears: Ears, data_dir: Path, memory: Memory, library: DeckLibrary) -> None:
        super().__init__(ears)
        self.memory = memory
        self.tokens = Tokens(memory)
        self.library = library
        self._turns_folder = data_dir / "turns"
        self._shelf = Shelf(data_dir / "games")
        self._shelf.look()
        self._warned_about: Game | None = None

    def laptop_view(self) -> View:
        banners = [*self.memory.banners, *self._shelf.banners.values()]
        if self.match and self.match.log and self.match.log.problem:
            banners.append(
                Banner(
                    "game_not_saved",
                    f"The game cannot be saved ({self.match.log.problem}), but play goes on.",
                    f"Free some disk space for {self.match.log.file.parent}. Saving then catches up.",
                )
            )
        view: View = {"banners": banners, "renewals": self.tokens.renewals}
        if self.match is None:
            view["preferences"] = self.memory.kept.preferences.model_dump()
            view["saves"] = [
                {
                    "name": name,
                    "mode": saved.game.setup.mode,
                    "teams": teams_view(saved.game),
                    "finished": saved.game.phase is Phase.FINISHED,
                    "saved_at": saved.saved_at,
                }
                for name, saved in sorted(self._shelf.offers.items(), key=lambda offer: -offer[1].saved_at)
            ]
        return view

    async def obey(self, screen: Screen, command: messages.LaptopCommand) -> None:
        match command:
            case messages.SetPreferences(preferences=preferences):
                self._set_preferences(preferences)
            case messages.Plain(kind="clear_players"):
                self._clear_players()
            case messages.Plain(kind="start_game"):
                await self._start_game()
            case messages.Plain(kind="leave_game"):
                self._leave_game()
            case messages.Plain(kind="save_turn"):
                screen.send("notice", f"Saved. To referee it again: tabulis replay {await self._save_turn()}")
            case messages.Plain(kind="cancel_recording"):
                self.link.cancel_recording()
            case messages.UseSave(kind="resume_game", name=name):
                self._clear_the_table()
                self.match = Match(*self._shelf.take(name))
            case messages.UseSave(name=name):
                self._shelf.discard(name)
                self._shelf.look()
                self._forget_absent_players()
            case messages.ForPlayer(player=player) if command.kind == "renew_token":
                self.tokens.renew(player)
                self._send_away({player})
            case messages.ForPlayer(player=player):
                if self.game and self.game.phase is not Phase.HANDOVER:
                    raise UserError("Voices are recorded between turns.")
                self.link.record_voice(player)
            case messages.ChooseMicrophone(name=name):
                self.memory.kept.microphone = name
                self.memory.save()
                self.link.ears.choose_microphone(name)
            case messages.OwnSound(seconds=seconds):
                self.link.ears.ignore_own_sound(seconds)

    def players_present(self) -> set[str]:
        return set(self.game.setup.players) if self.game else self.memory.kept.preferences.player_ids

    def publish(self) -> None:
        if self.game and self.game.phase is Phase.REVIEW:
            self._note_seen(self.game)
        super().publish()

    def put_away(self) -> None:
        if self.game:
            self._note_seen(self.game)
        super().put_away()

    def _note_seen(self, game: Game) -> None:
        dealt = (game.setup.cards[deal.card].target.casefold() for deal in game.turn.ledger.deals)
        targets = list(dict.fromkeys(dealt))
        if targets and self.memory.kept.seen[-len(targets) :] != targets:
            self.memory.note_seen(targets)

    def _clear_the_table(self) -> None:
        """Puts a finished game away. Raises Stale while one is being played."""
        if self.game and self.game.phase is not Phase.FINISHED:
            raise Stale("A game is being played.")
        self._leave_game()

    async def _start_game(self) -> None:
        """From the end of a game this is the rematch: the same players and settings."""
        kept = self.memory.kept
        preferences = preferences_like(self.game.setup, kept.preferences) if self.game else kept.preferences

        def prepare() -> Setup:
            known = self.library.names()
            decks = [self.library.load(n) for n in preferences.by_mode[preferences.mode].decks if n in known]
            return prepare_setup(preferences, decks, kept.seen, seed=secrets.randbits(48))

        game = new_game(await asyncio.to_thread(prepare))
        self._clear_the_table()  # Not sooner: another screen may have started one while the decks loaded.
        self.link.cancel_recording()
        self.match = Match(game, self._shelf.begin(game.setup))
        self.memory.save()

    def _leave_game(self) -> None:
        if self.match is None:
            return
        game, log = self.match.game, self.match.log
        if log and log.problem and game.phase is not Phase.FINISHED and self._warned_about is not game:
            self.pause()
            self._warned_about = self.game
            raise UserError("This game could not be saved, so leaving would lose it. Press again to leave.")
        self.put_away()
        if log and (game.phase is Phase.FINISHED or not game.deals_made):
            log.delete()
        self._shelf.look()

    def _set_preferences(self, preferences: Preferences) -> None:
        removed = self.memory.kept.preferences.player_ids - preferences.player_ids
        self.memory.kept.preferences = preferences
        self.memory.save()
        if removed:
            self._forget_absent_players()

    def _clear_players(self) -> None:
        self._clear_the_table()
        self.memory.kept.preferences.teams = Preferences().teams
        self._keep_only(set())

    def _forget_absent_players(self) -> None:
        """A player of a saved game may yet come back to it."""
        saved = {player for offer in self._shelf.offers.values() for player in offer.game.setup.players}
        self._keep_only(saved | self.memory.kept.preferences.player_ids | self.players_present())

    def _keep_only(self, players: set[str]) -> None:
        self.link.ears.keep_voices(players)
        holders = set(self.memory.kept.tokens)
        self.tokens.keep(players)
        self._send_away(holders - set(self.memory.kept.tokens))

    def _send_away(self, holders: set[str]) -> None:
        for screen in self.screens:
            if screen.holder in holders:
                screen.close(NO_ENTRY)

    async def _save_turn(self) -> Path:
        game = self.game
        if game is None or game.phase is not Phase.REVIEW or self.link.turn_heard != game.turn_number:
            raise UserError("A turn can be saved in its review, while its audio is still in memory.")
        folder = self._turns_folder / f"{time.strftime('%Y%m%d-%H%M%S')}-turn-{game.turn_number + 1}"
        return await asyncio.to_thread(self.link.save_turn, game, folder)
