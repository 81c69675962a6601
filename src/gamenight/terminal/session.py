"""Playing a match in the terminal, with any mix of people and bots. Every move is saved."""

from pathlib import Path

from gamenight.bots.hints import hint_for
from gamenight.bots.registry import make_bot
from gamenight.common.errors import GamenightError, IllegalMove
from gamenight.common.files import shown
from gamenight.common.text import one_of, quoted, slug
from gamenight.engine import routine
from gamenight.engine.lineup import PERSON
from gamenight.engine.match import Match
from gamenight.engine.view import SharedView
from gamenight.engine.whole_moves import parts_so_far, withdraw_part
from gamenight.engine.wording import player_number
from gamenight.game import Game
from gamenight.lab.background import BackgroundSolve
from gamenight.terminal.choice_matching import fitting, meant
from gamenight.terminal.coaching import show_hint
from gamenight.terminal.rules import show_rules
from gamenight.terminal.save_file import FileChanged, SaveFile
from gamenight.terminal.save_folder import command, resume_command
from gamenight.terminal.screen import PlayerQuit, TerminalScreen, complain, shared_view
from gamenight.terminal.seat_flags import people_flag, seats_with_hints
from gamenight.terminal.who_played import show_players

HELP = """\
Type a move's number, or its name. Part of a name will do if it fits only one move.
  hint   the best few moves, with their win chances
  look   all the components, in full
  table  this turn's table and moves again
  log    what has happened, as far as you may know it
  rules  how to play
  undo   take back your last move, unless it drew a card, showed a secret,
         or somebody has moved since
  quit   save and leave; so do save and Ctrl-C"""
_HELP_WITH_ASK = "  ask    turn on or off the questions about {}"

_ALIASES = {"h": "help", "l": "look", "u": "undo", "q": "quit", "save": "quit", "exit": "quit"}


def _command(typed: str) -> str:
    """The command that a typed word stands for. Other text comes back as its slug."""
    return _ALIASES.get(slug(typed), slug(typed))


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
        self._seats_with_hints = with_hints
        self._solving: BackgroundSolve | None = None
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
        self._has_just_undone = False  # so nothing may be played before the person has looked
        self._at_keyboard: int | None = None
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
            self._play()
        except PlayerQuit:
            pass
        finally:
            if self._solving:
                self._solving.stop()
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
            show("New to it? Type rules. Type help for hints, undo, quit and the rest.")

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
                self._screen.show(f"The bots are going in circles: stopped at {unattended} moves.")
                return
            else:
                match.play(*unasked or (seat, self._bots[seat].choose(match.seat(seat))))
                unattended += 1
            if not self._people and not match.over:
                view = shared_view(match, None)
                self._screen.show_log(self._game, view, self._mark_log_as_read(view))
            try:
                self._save()
            except GamenightError as error:
                self._screen.show_unwrapped(f"Not saved! {error} Each move will try again.")
        self._show_ending()

    def _show_ending(self) -> None:
        view = shared_view(self._match, self._people[0] if len(self._people) == 1 else None)
        # The end may reveal the whole log, but what was shown before is not shown again.
        since = min((self._seen.get(seat, -1) for seat in self._people), default=view["step"] - 1)
        self._screen.show_table(self._game, view, f"{self._game.title}: the end", since)

    def _take_turn(self, seat: int) -> None:
        """Talk to a person until they make or undo a move."""
        # At a shared keyboard, a table is shown only when its player asks, and for one decision.
        if self._must_cover and not self._wait_for_player(seat):
            return
        self._at_keyboard = seat
        view = shared_view(self._match, seat)
        since = self._mark_log_as_read(view)
        self._show_turn(seat, view, since)
        while True:
            typed = self._screen.ask(f"{player_number(seat)}> " if len(self._people) > 1 else "> ")
            try:
                match _command(typed):
                    case "" | "help":
                        self._show_help()
                    case "ask" if self._game.wording.routine_questions:
                        self._switch_asking(seat)
                    case "hint":
                        self._give_a_hint(seat, view)
                    case "look":
                        self._screen.show(self._game.terminal().draw_components(view))
                    case "table":
                        self._show_turn(seat, view, since)
                    case "log":
                        self._screen.show("\n".join(line["text"] for line in view["log"]))
                    case "rules":
                        show_rules(
                            self._screen.console, type(self._game), self._game.pack, self._game
                        )
                    case "quit":
                        raise PlayerQuit
                    case "undo":
                        self._undo(self._seat_to_undo(seat))
                        return
                    case word if word.startswith("undo-"):
                        self._withdraw(seat, word.removeprefix("undo-"))
                        return
                    case _:
                        self._match.play(seat, self._move_meant(typed, view))
                        self._cover()
                        return
            except IllegalMove as error:
                complain(error)

    def _show_help(self) -> None:
        self._screen.show(HELP)
        if questions := self._game.wording.routine_questions:
            self._screen.show(_HELP_WITH_ASK.format(questions))

    def _switch_asking(self, seat: int) -> None:
        self._spared ^= {seat}
        will = "will not" if seat in self._spared else "will"
        questions = self._game.wording.routine_questions
        self._screen.show(f"You {will} be asked about {questions}. Type ask to change that.")

    def _give_a_hint(self, seat: int, view: SharedView) -> None:
        if seat not in self._seats_with_hints:
            flag = f"--hints {people_flag([*self._seats_with_hints, seat])}"
            fix = f"To turn them on, quit, and carry on with {flag}."
            complain(GamenightError(f"hints are off for {player_number(seat)}. {fix}"))
            return
        has_tried = self._solving is not None and self._solving.has_ended()
        hint = hint_for(self._game, self._match.seat(seat), self._seats)
        if hint.wants_solving and has_tried:
            hint = hint.after_a_failed_solve()
        elif hint.wants_solving:
            self._solving = self._solving or BackgroundSolve(self._game)
        show_hint(self._screen, hint, view)

    def _move_meant(self, typed: str, view: SharedView) -> str:
        """The legal move that fits the text, or else an illegal one, for the match to explain."""
        game = self._game
        legal = meant(typed, [move["name"] for move in view["moves"]], game.spelt_out)
        return legal or next(iter(fitting(typed, game.move_names, game.spelt_out)), typed)

    def _cover(self) -> None:
        """Wipe the screen, if the people at it have secrets from one another."""
        if self._must_cover:
            self._screen.wipe()

    def _wait_for_player(self, seat: int) -> bool:
        """Wait until a person asks for their table. Returns False if a move is undone instead."""
        screen, previous = self._screen, self._at_keyboard
        screen.forget_typing()
        if previous is not None and self._can_undo(previous):
            screen.show(f"{player_number(previous)} can still type undo.", "dim")
        lead = "The next move is again for" if seat == previous else "Pass the keyboard to"
        while typed := screen.ask(f"{lead} {player_number(seat)}, who presses Enter. "):
            if _command(typed) == "quit":
                raise PlayerQuit
            if _command(typed) == "undo" and previous is not None:
                try:
                    self._undo(previous)
                    return False
                except IllegalMove as error:
                    complain(error)
            elif not screen.has_keyboard:  # a script need not answer this
                screen.typed_ahead = typed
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
        self._screen.show(message)

    def _mark_log_as_read(self, view: SharedView) -> int:
        """Mark a view's log as read. Returns the last step that its reader had seen before."""
        # Somebody who resumes a game is reminded of its last round. Step 0 is the set-up.
        round_ago = view["step"] - self._game.players
        since = self._seen.get(view["seat"], round_ago if round_ago > 0 else -1)
        self._seen[view["seat"]] = view["step"]
        return since

    def _show_turn(self, seat: int, view: SharedView, since: int) -> None:
        whose = f"{player_number(seat)}'s turn" if len(self._people) > 1 else "your turn"
        title = f"{self._game.title}, move {view['step'] + 1}: {whose}"
        self._screen.show_table(self._game, view, title, since)
        self._screen.show_moves(self._game, view)
        commands = ["help", "look"]
        if seat in self._seats_with_hints:
            commands.append("hint")
        if self._can_undo(self._seat_to_undo(seat)):
            commands.append("undo")
        self._screen.show(f"Or: {', '.join(commands)}, quit", "dim")

    def _save(self, move_file_on: type[GamenightError] = FileChanged) -> None:
        """Save the game. On an error of the given class, save it in the data folder instead."""
        if not isinstance(self._file, SaveFile):
            return
        record = self._match.record(self._seats)
        try:
            self._file.write(record)
        except move_file_on as error:
            self._screen.show_unwrapped(f"Not saved there! {error}")
            self._file.move_to_the_data_folder(record)
            self._screen.show_unwrapped(f"The game is now kept in {shown(self.path)}.")

    def _save_and_say_goodbye(self) -> None:
        screen = self._screen
        if not self._match.over:
            self._cover()
        self._save(move_file_on=GamenightError)  # the last chance to keep the moves
        if self._match.over:
            screen.show_unwrapped(f"\nTo watch it again:\n  {command('replay', self.path)}")
            screen.show_unwrapped(f"To see what each move cost:\n  {command('review', self.path)}")
        else:
            is_usual = self._seats_with_hints == seats_with_hints(None, self._seats)
            flags = [] if is_usual else ["--hints", people_flag(self._seats_with_hints)]
            if always_asked := [seat for seat in self._people if seat not in self._spared]:
                flags += ["--ask", people_flag(always_asked)]
            resume = resume_command(self.path, self._seats, *flags)
            screen.show_unwrapped(f"\nThe game is saved. To carry on:\n  {resume}")
