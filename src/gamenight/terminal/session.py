"""Playing a match in the terminal, with any mix of people and bots. Every move is saved."""

from functools import partial
from pathlib import Path

from gamenight.bots.registry import make_bot
from gamenight.common.errors import GamenightError, IllegalMove
from gamenight.common.files import shown
from gamenight.common.text import one_of, quoted
from gamenight.engine import routine
from gamenight.engine.lineup import PERSON
from gamenight.engine.match import Match
from gamenight.engine.view import SharedView
from gamenight.engine.whole_moves import parts_so_far, withdraw_part
from gamenight.engine.wording import player_number
from gamenight.game import Game
from gamenight.terminal.choice_matching import fitting
from gamenight.terminal.coaching import show_hint
from gamenight.terminal.commands import command_of
from gamenight.terminal.completion import completions
from gamenight.terminal.display import Display, Turn
from gamenight.terminal.hints import Hints
from gamenight.terminal.move_line import MoveLine, left_out, move_meant
from gamenight.terminal.reading import read_out
from gamenight.terminal.save_file import FileChanged, SaveFile
from gamenight.terminal.save_folder import command, resume_command
from gamenight.terminal.screen import PlayerQuit, TerminalScreen, shared_view
from gamenight.terminal.seat_flags import people_flag, seats_with_hints
from gamenight.terminal.who_played import show_players


def _display_for(screen: TerminalScreen, game: Game, is_played_by_people: bool) -> Display:
    if not (screen.is_a_window and is_played_by_people):
        return Display(screen, game)
    from gamenight.terminal.fixed.display import FixedDisplay  # prompt-toolkit is slow to import

    return FixedDisplay(screen, game)


class TerminalSession:
    """Plays one match in a terminal, until it ends or somebody quits.

    For a match that is already over, `file` is only a path, and nothing is written to it.
    """

    def __init__(
        self,
        screen: TerminalScreen,
        match: Match[Game],
        seats: list[str],
        with_hints: list[int],
        always_asked: list[int],
        file: SaveFile | Path,
        seed: int | None,
    ) -> None:
        self._screen = screen
        self._match = match
        self._game = match.game
        self._seats = seats
        self._hints = Hints(match, seats, with_hints)
        self._file = file
        self._was_over = match.over
        self._people = [seat for seat, name in enumerate(seats) if name == PERSON]
        self._spared = set(self._people) - set(always_asked)  # from routine questions
        self._bots = {
            seat: make_bot(name, seed, seat)
            for seat, name in enumerate(seats)
            if name != PERSON and not match.over
        }
        self._must_cover = len(self._people) > 1 and self._game.seats_have_secrets
        self._display = _display_for(screen, self._game, bool(self._people) and not match.over)
        self._has_just_undone = False  # so nothing may be played before the person has looked
        self._at_keyboard: int | None = None
        self._farewell = ""  # why the game stopped, if nobody chose that
        # For each reader, the last step of the log that they have been shown.
        self._seen: dict[int | None, int] = {}

    @property
    def path(self) -> Path:
        """Where the game is saved."""
        return self._file.path if isinstance(self._file, SaveFile) else self._file

    def run(self) -> None:
        """Play until the match ends or somebody quits. However it stops, the game is saved."""
        self._save()
        try:
            self._introduce()
            with self._display.opened():
                self._play()
        except PlayerQuit:
            pass
        finally:
            self._hints.stop()
            self._save_and_say_goodbye()

    def _introduce(self) -> None:
        game, show = self._game, self._screen.show
        show(f"\n{game.title}: {game.pack.name}", "bold")
        if game.pack.about:
            show(game.pack.about, "dim")
        show_players(self._screen, self._match.record())
        if self._was_over:
            show("This game is over, so its record is left as it is.")
            return
        if game.players > 1:
            seats = [f"{player_number(seat)}: {name}" for seat, name in enumerate(self._seats)]
            show(", ".join(seats))
        if self._people:
            welcome = "New to it? Type rules. Type help for hints, undo, quit and the rest."
            self._display.tell(welcome)

    def _play(self) -> None:
        match = self._match
        unattended = 0  # moves since a person's last choice
        while not match.over:
            # Bots go first, and then whoever has the keyboard, so that it is passed least.
            seat = min(match.waiting, key=lambda s: (s in self._people, s != self._at_keyboard))
            unasked = routine.next_routine_move(
                match, () if self._has_just_undone else self._spared
            )
            self._has_just_undone = False
            if seat in self._people and not unasked:
                self._take_turn(seat)
                unattended = 0
            elif unattended == self._game.longest_game:
                self._farewell = f"The bots are going in circles: stopped at {unattended} moves."
                return
            else:
                if not unasked and self._people and not self._must_cover:
                    self._display.show_waiting(self._while_waiting)
                match.play(*unasked or (seat, self._bots[seat].choose(match.seat(seat))))
                unattended += 1
            if not self._people and not match.over:
                view = shared_view(match, None)
                self._screen.show_log(self._game, view, self._mark_log_as_read(view))
            try:
                self._save()
            except GamenightError as error:
                self._display.warn(f"Not saved! {error} Each move will try again.")
        self._show_ending()

    def _while_waiting(self) -> Turn:
        seat = self._people[0] if self._at_keyboard is None else self._at_keyboard
        view = shared_view(self._match, seat)
        title = f"{self._game.title}, move {view['step'] + 1}"
        return Turn(title, {**view, "moves": []}, self._seen.get(seat, -1))

    def _show_ending(self) -> None:
        seat = self._people[0] if len(self._people) == 1 else None
        view = shared_view(self._match, seat)
        # The end may reveal the whole log, but what was shown before is not shown again.
        since = min((self._seen.get(seat, -1) for seat in self._people), default=view["step"] - 1)
        title, verdict = f"{self._game.title}: the end", self._match.verdict(seat)
        turn = Turn(title, view, since, ("log", "look", "quit"), verdict)
        self._display.show_ending(turn)
        if self._display.is_fixed:
            self._linger(turn)

    def _linger(self, turn: Turn) -> None:
        """Keep the last table on the screen, with its log and components, until Enter."""
        display, completer = self._display, partial(completions, self._game, turn, None)
        display.forget_typing()
        while command_of(typed := display.ask("Enter leaves> ", completer)) not in ("", "quit"):
            try:
                if not read_out(self._screen, display, self._game, turn, typed):
                    raise IllegalMove("the game is over. Type log or look, or press Enter.")
            except IllegalMove as error:
                display.complain(error)

    def _take_turn(self, seat: int) -> None:
        """Talk to a person until they make or undo a move."""
        # At a shared keyboard, a table is shown only when its player asks, and for one decision.
        if self._must_cover and not self._wait_for_player(seat):
            return
        self._at_keyboard = seat
        display, view = self._display, shared_view(self._match, seat)
        turn = self._turn(seat, view)
        display.show_turn(turn)
        line = MoveLine(self._match, seat, self._spared)
        prompt = f"{player_number(seat)}> " if len(self._people) > 1 else "> "
        while True:
            typed = display.ask(prompt, partial(completions, self._game, turn, line))
            try:
                if read_out(self._screen, display, self._game, turn, typed):
                    continue
                match command_of(typed):
                    case "ask" if self._game.wording.routine_questions:
                        self._switch_asking(seat)
                    case "hint":
                        hint = self._hints.for_seat(seat)
                        display.show_text("Hint", partial(show_hint, hint=hint, view=view))
                    case "table":
                        display.show_turn(turn._replace(commands=self._commands(seat)))
                    case "quit":
                        raise PlayerQuit
                    case "undo":
                        self._undo(self._seat_to_undo(seat))
                        return
                    case word if word.startswith("undo-"):
                        self._withdraw(seat, word.removeprefix("undo-"))
                        return
                    case _:
                        self._play_line(seat, line, typed)
                        return
            except IllegalMove as error:
                display.complain(error)

    def _play_line(self, seat: int, line: MoveLine, typed: str) -> None:
        """Play what was typed. A pipe gives one answer to a line."""
        unplayed = []
        if self._screen.has_keyboard:
            unplayed = line.play(typed)
        else:
            self._match.play(seat, move_meant(self._game, typed, self._match.moves(seat)))
        self._cover()
        if unplayed:  # the next person may read this, and the moves may be secret
            hidden = "The end of that line was not played."
            self._display.tell(hidden if self._must_cover else left_out(unplayed))

    def _switch_asking(self, seat: int) -> None:
        self._spared ^= {seat}
        will = "will not" if seat in self._spared else "will"
        questions = self._game.wording.routine_questions
        self._display.tell(f"You {will} be asked about {questions}. Type ask to change that.")

    def _cover(self) -> None:
        """Wipe the screen, if the people at it have secrets from one another."""
        if self._must_cover:
            self._display.cover()

    def _wait_for_player(self, seat: int) -> bool:
        """Wait until a person asks for their table. Returns False if a move is undone instead."""
        display, previous = self._display, self._at_keyboard
        display.forget_typing()
        if previous is not None and self._can_undo(previous):
            display.tell(f"{player_number(previous)} can still type undo.", "dim")
        lead = "The next move is again for" if seat == previous else "Pass the keyboard to"
        while typed := display.ask_at_the_cover(
            f"{lead} {player_number(seat)}, who presses Enter."
        ):
            if command_of(typed) == "quit":
                raise PlayerQuit
            if command_of(typed) == "undo" and previous is not None:
                try:
                    self._undo(previous)
                    return False
                except IllegalMove as error:
                    display.complain(error)
            elif not self._screen.has_keyboard:  # a script need not answer this
                self._screen.typed_ahead = typed
                break
        return True

    def _seat_to_undo(self, seat: int) -> int:
        """Whose move `undo` means. If nothing is covered, it is the last person who moved."""
        last = routine.up_to_the_last_choice(self._match, self._spared)[-1].seat
        return last if last in self._people and not self._must_cover else seat

    def _can_undo(self, seat: int) -> bool:
        return routine.can_undo_choice(self._match, seat, self._spared)

    def _undo(self, seat: int) -> None:
        routine.undo_choice(self._match, seat, self._spared)
        self._after_an_undo("The last move is undone.")

    def _withdraw(self, seat: int, typed: str) -> None:
        """Take one part, such as a card of a trade, out of the move that is being built."""
        parts = list(dict.fromkeys(parts_so_far(self._match, seat)))
        if not parts:
            raise IllegalMove("you are not building a move just now. Type undo by itself.")
        named = fitting(typed, parts, self._game.spelt_out)
        if len(named) != 1:
            raise IllegalMove(f"say which to take back: {one_of(parts)}.")
        withdraw_part(self._match, seat, named[0])
        self._after_an_undo(f"You take back {quoted(named[0])}.")

    def _after_an_undo(self, message: str) -> None:
        self._cover()
        self._has_just_undone = True
        step = len(self._match.steps) - 1
        self._seen = {reader: min(seen, step) for reader, seen in self._seen.items()}
        self._display.tell(message)

    def _mark_log_as_read(self, view: SharedView) -> int:
        """Mark a view's log as read. Returns the last step that its reader had seen before."""
        # Somebody who resumes a game is reminded of its last round. Step 0 is the set-up.
        round_ago = view["step"] - self._game.players
        since = self._seen.get(view["seat"], round_ago if round_ago > 0 else -1)
        self._seen[view["seat"]] = view["step"]
        return since

    def _turn(self, seat: int, view: SharedView) -> Turn:
        whose = f"{player_number(seat)}'s turn" if len(self._people) > 1 else "your turn"
        title = f"{self._game.title}, move {view['step'] + 1}: {whose}"
        return Turn(title, view, self._mark_log_as_read(view), self._commands(seat))

    def _commands(self, seat: int) -> tuple[str, ...]:
        hint = ["hint"] if seat in self._hints.allowed else []
        undo = ["undo"] if self._can_undo(self._seat_to_undo(seat)) else []
        return "help", "look", *hint, *undo, "quit"

    def _save(self, move_file_on: type[GamenightError] = FileChanged) -> None:
        """Save the game. On an error of the given class, save it in the data folder instead."""
        if not isinstance(self._file, SaveFile):
            return
        record = self._match.record(self._seats)
        try:
            self._file.write(record)
        except move_file_on as error:
            self._display.warn(f"Not saved there! {error}")
            self._file.move_to_the_data_folder(record)
            self._display.warn(f"The game is now kept in {shown(self.path)}.")

    def _save_and_say_goodbye(self) -> None:
        screen = self._screen
        if self._farewell:
            screen.show(self._farewell)
        if not self._match.over:
            self._cover()
        self._save(move_file_on=GamenightError)  # the last chance to keep the moves
        if self._match.over:
            screen.show_unwrapped(f"\nTo watch it again:\n  {command('replay', self.path)}")
            screen.show_unwrapped(f"To see what each move cost:\n  {command('review', self.path)}")
        else:
            is_usual = self._hints.allowed == seats_with_hints(None, self._seats)
            flags = [] if is_usual else ["--hints", people_flag(self._hints.allowed)]
            if always_asked := [seat for seat in self._people if seat not in self._spared]:
                flags += ["--ask", people_flag(always_asked)]
            resume = resume_command(self.path, self._seats, *flags)
            screen.show_unwrapped(f"\nThe game is saved. To carry on:\n  {resume}")
