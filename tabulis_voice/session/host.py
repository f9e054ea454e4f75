"""What the host does at the laptop: setup, saved games, rematches and what is remembered between them."""

import asyncio
import secrets
import time
from dataclasses import replace
from pathlib import Path

from tabulis_voice import paths
from tabulis_voice.banner import Banner
from tabulis_voice.cards.languages import built_in_languages
from tabulis_voice.errors import UserError
from tabulis_voice.game.play import new_game
from tabulis_voice.game.setup import Setup
from tabulis_voice.game.state import Game, Phase, Stale
from tabulis_voice.language import ENGLISH, Language, Text, languages
from tabulis_voice.live.protocol import Hearing, Ignore, KeepVoices, LetVoicesLast, UseLanguage, UseMicrophone
from tabulis_voice.modes import ruleset_of
from tabulis_voice.session import messages
from tabulis_voice.session.amendments import amendment_for
from tabulis_voice.session.best_scores import best_score, note_score
from tabulis_voice.session.change_messages import ChangeCommand
from tabulis_voice.session.clock import GameClock
from tabulis_voice.session.kept_words import words_to_keep
from tabulis_voice.session.lobby import named_teams, preferences_like, prepare_setup, with_teams_of
from tabulis_voice.session.names import roll_call_lines, team_names
from tabulis_voice.session.screen import Dismissal, Screen
from tabulis_voice.session.session import Session
from tabulis_voice.session.tokens import Tokens
from tabulis_voice.session.views import View, teams_view
from tabulis_voice.storage.decks import DeckLibrary, built_in_decks
from tabulis_voice.storage.games import SavedGames
from tabulis_voice.storage.preferences import Preferences, TeamChoice
from tabulis_voice.storage.settings import SettingsFile


class Host(Session):
    def __init__(
        self, hearing: Hearing, data_dir: Path, settings: SettingsFile, language: Language = ENGLISH
    ) -> None:
        super().__init__(hearing, language)
        self.settings = settings
        self.tokens = Tokens(settings)
        self.library = DeckLibrary(data_dir, language)
        self._turns_folder = data_dir / "turns"
        self.saves = SavedGames(data_dir / "games")
        self.saves.look()
        self._warned_about: Game | None = None
        self._language_heard: str | None = None
        self._follow_language()

    @property
    def game_language(self) -> str:
        return self.game.setup.language if self.game else self.settings.kept.preferences.language

    def laptop_view(self) -> View:
        banners = [*self.settings.banners, *self.saves.banners.values()]
        if self.clock and self.clock.log and self.clock.log.problem:
            problem, folder = self.clock.log.problem, str(self.saves.folder)
            banners.append(Banner.of("game_not_saved", cause=problem, folder=folder))
        view: View = {
            "banners": banners,
            "renewals": self.tokens.renewals,
            "keep_voices": self.settings.kept.keep_voices,
            "roll_call_lines": roll_call_lines(self.game_language),
        }
        preferences = self.settings.kept.preferences
        if self.game and self.game.phase is Phase.HANDOVER:
            view["terms"] = preferences_like(self.game.setup, preferences).model_dump()
        if self.clock and self.clock.log:
            view["save_name"] = self.clock.log.name
        if self.clock is None:
            view["preferences"] = preferences.model_dump()
            view["team_names"] = {code: team_names(code) for code in languages()}
            view["built_in_decks"] = [name for code in built_in_languages() for name in built_in_decks(code)]
            view["saves"] = [
                {
                    "name": name,
                    "mode": saved.game.setup.mode,
                    "teams": teams_view(saved.game),
                    "finished": saved.game.phase is Phase.FINISHED,
                    "saved_at": saved.saved_at,
                }
                for name, saved in self.saves.offers.items()
            ]
        return view

    async def obey(self, screen: Screen, command: messages.LaptopCommand) -> None:
        match command:
            case messages.SetPreferences(preferences=preferences):
                self._set_preferences(preferences)
            case messages.BareCommand(kind="clear_players"):
                self._clear_players()
            case messages.BareCommand(kind="start_game"):
                await self._start_game()
            case messages.BareCommand(kind="leave_game"):
                self._leave_game()
            case messages.BareCommand(kind="save_turn"):
                replay = paths.command("replay", await self._save_turn())
                screen.send("notice", Text("saving.turn_saved", command=replay))
            case messages.BareCommand(kind="cancel_recording"):
                self.sync.record_voice(None)
            case messages.BareCommand(kind="delete_voices"):
                self.sync.record_voice(None)
                self.hearing.send(KeepVoices(frozenset()))
            case messages.SetKeepVoices(keep=keep):
                self.settings.kept.keep_voices = keep
                self.settings.save()
                self.hearing.send(LetVoicesLast(keep))
            case messages.UseSave(kind="resume_game", name=name):
                self._clear_the_table()
                self.clock = GameClock(*self.saves.take(name))
            case messages.UseSave(name=name):
                self.saves.discard(name)
                self.saves.look()
                self._forget_absent_players()
            case messages.ForPlayer(player=player) if command.kind == "renew_token":
                self.tokens.renew(player)
                self._send_away({player})
            case messages.ForPlayer(player=player):
                if self.game and self.game.phase is not Phase.HANDOVER:
                    raise UserError(Text("session.record_between_turns"))
                self.sync.record_voice(player)
            case messages.ChooseMicrophone(name=name):
                self.settings.kept.microphone = name
                self.settings.save()
                self.hearing.send(UseMicrophone(name or None))
            case messages.OwnSound(seconds=seconds):
                self.hearing.send(Ignore(seconds))
            case _ if isinstance(command, ChangeCommand):
                await self._change_game(command)

    def players_present(self) -> set[str]:
        return set(self.game.setup.players) if self.game else self.settings.kept.preferences.player_ids

    def name_of(self, holder: str | None) -> str | None:
        preferences = self.settings.kept.preferences
        language = Language(preferences.language)
        teams = self.game.setup.teams if self.game else named_teams(preferences.lineup, language)
        return next((player.name for team in teams for player in team.players if player.id == holder), None)

    def look_at_clock(self) -> None:
        super().look_at_clock()
        savers = [self.settings.saver, *([self.clock.log.saver] if self.clock and self.clock.log else [])]
        if [saver for saver in savers if saver.catch_up()]:
            self.publish()

    def publish(self) -> None:
        if self.game and self.game.phase is Phase.REVIEW:
            self._note_seen(self.game)
            if words := words_to_keep(self.game, self.sync):
                self.offer(words)
        if self.game:
            note_score(self.settings, self.game)
        self._follow_language()
        super().publish()

    def put_away(self) -> None:
        if self.game:
            self._note_seen(self.game)
        super().put_away()

    def _note_seen(self, game: Game) -> None:
        self.settings.note_seen(game.setup.cards[deal.card].target for deal in game.turn.ledger.deals)

    def _follow_language(self) -> None:
        """From setup on, so that the models are there by the first card."""
        if self._language_heard != self.game_language:
            self._language_heard = self.game_language
            self.hearing.send(UseLanguage(Language(self.game_language)))

    def _prepare(self, preferences: Preferences) -> Setup:
        """Reads the decks, so it is run in a thread."""
        seed, language = secrets.randbits(48), Language(preferences.language)
        known = () if preferences.boxed else self.library.names()
        decks = [self.library.load(n) for n in preferences.by_mode[preferences.mode].decks if n in known]
        return prepare_setup(preferences, decks, self.settings.kept.seen, seed, language)

    async def _change_game(self, command: ChangeCommand) -> None:
        clock = self.clock
        if clock is None:
            raise Stale("No game is being played.")
        action = await asyncio.to_thread(amendment_for, command, clock.game.setup, self._prepare)
        if self.clock is clock:  # Another screen may have left the game while the decks loaded.
            clock.apply(action)

    def _clear_the_table(self) -> None:
        """Puts a finished game away. Raises Stale while one is being played."""
        if self.game and self.game.phase is not Phase.FINISHED:
            raise Stale("A game is being played.")
        self._leave_game()

    async def _start_game(self) -> None:
        """From the end of a game this is the rematch: the same players and settings."""
        kept = self.settings.kept
        preferences = preferences_like(self.game.setup, kept.preferences) if self.game else kept.preferences
        setup = await asyncio.to_thread(self._prepare, preferences)
        game = new_game(replace(setup, to_beat=best_score(self.settings, setup)))
        self._clear_the_table()  # Not sooner: another screen may have started one while the decks loaded.
        self.sync.record_voice(None)
        self.clock = GameClock(game, self.saves.begin(game))
        self.settings.save()

    def _leave_game(self) -> None:
        if self.clock is None:
            return
        game, log = self.clock.game, self.clock.log
        if log and log.problem and game.phase is not Phase.FINISHED and self._warned_about is not game:
            self.pause()
            self._warned_about = self.game
            raise UserError(Text("saving.leaving_loses_game"))
        self.put_away()
        if log and not game.deals_made:
            log.delete()
        self.saves.look()
        self._remember_teams(game.setup)

    def _remember_teams(self, setup: Setup) -> None:
        """A latecomer is there for the next game too, with their voice, unless setup now has other people."""
        kept = self.settings.kept
        listed = [kept.preferences.circle] if setup.together else kept.preferences.teams
        same_people = all(player.id in setup.players for team in listed for player in team.players)
        if same_people and any(change.what == "teams" for change in setup.changes):
            kept.preferences = with_teams_of(setup, kept.preferences)
            self.settings.save()

    def _set_preferences(self, preferences: Preferences) -> None:
        preferences.mode = ruleset_of(preferences.mode).mode
        removed = self.settings.kept.preferences.player_ids - preferences.player_ids
        self.settings.kept.preferences = preferences
        self.settings.save()
        if removed:
            self._forget_absent_players()

    def _clear_players(self) -> None:
        self._clear_the_table()
        preferences = self.settings.kept.preferences
        preferences.teams = [TeamChoice(name=name) for name in team_names(preferences.language)[:2]]
        preferences.circle, preferences.together = TeamChoice(players=[]), False
        self._keep_only(set())

    def _forget_absent_players(self) -> None:
        """A player of an unfinished game may yet come back to it."""
        games = (offer.game for offer in self.saves.offers.values())
        saved = {
            player for game in games if game.phase is not Phase.FINISHED for player in game.setup.players
        }
        self._keep_only(saved | self.settings.kept.preferences.player_ids | self.players_present())

    def _keep_only(self, players: set[str]) -> None:
        self.hearing.send(KeepVoices(frozenset(players)))
        holders = set(self.settings.kept.tokens)
        self.tokens.keep(players)
        self._send_away(holders - set(self.settings.kept.tokens))

    def _send_away(self, holders: set[str]) -> None:
        for screen in self.screens:
            if screen.holder in holders:
                screen.close(Dismissal.NO_ENTRY)

    async def _save_turn(self) -> Path:
        game = self.game
        if game is None or game.phase is not Phase.REVIEW or self.sync.turn_heard != game.turn_number:
            raise UserError(Text("saving.turn_is_gone"))
        folder = self._turns_folder / f"{time.strftime('%Y%m%d-%H%M%S')}-turn-{game.turn_number + 1}"
        return await asyncio.to_thread(self.sync.save_turn, game, folder)
