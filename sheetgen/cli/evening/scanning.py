"""What ``scan`` does with a pile: having it confirmed, saving it, recording it and showing it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sheetgen.cli.evening.photos import PhotoPrompt
from sheetgen.cli.evening.prompt import Prompt
from sheetgen.cli.evening.recording import Recorder, recorded_game
from sheetgen.cli.evening.scoring import joined
from sheetgen.cli.reports import scanned
from sheetgen.cli.reports.ranking import show_result, tell
from sheetgen.cli.terminal import console
from sheetgen.errors import BadInput, SheetgenError
from sheetgen.game import Sheet
from sheetgen.game.reach import Turns
from sheetgen.history.record import Receipt
from sheetgen.history.seating import Where
from sheetgen.locales import Message, Translator, msg
from sheetgen.scan.pile import Pile, ScannedGame, ScannedSheet
from sheetgen.tally.model import FileGame, Tally
from sheetgen.tally.scorecard import Scorecard
from sheetgen.tally.writing import check_savable, save_tally


@dataclass
class Scanning:
    t: Translator
    pile: Pile
    turns: Turns | None
    recorder: Recorder | None
    where: Where  # the round and table for sheets whose QR codes have none
    save: Path | None
    force: bool

    def __post_init__(self) -> None:
        for path in self._files().values():
            check_savable(path, self.force)

    def without_questions(self, as_json: bool, may_record: bool) -> None:
        """Record all games or none. All is written first, since a closed pipe ends the program."""
        t, pile, said, receipts = self.t, self.pile, list[str](), list[Receipt]()
        try:
            said += self._saved({}, pile.games)
            if self.recorder:
                if refusal := self._refusal(may_record):
                    raise BadInput(refusal)
                receipts = self._record(self.recorder, {g.where: g.tally for g in pile.games})
                said += self.recorder.report(receipts)
        finally:
            if as_json:
                numbers = {"games": [recorded_game(r).number for r in receipts]} if receipts else {}
                console.print_json(scanned.pile_dict(t, pile, self.turns) | numbers)
                said[:0] = map(t.say, pile.faults)
            else:
                console.say("\n".join(scanned.sheet_text(t, one) for one in pile.sheets))
                scanned.show_pile(t, pile, self.turns)
                scanned.warn_about(t, pile)
                if receipts:
                    self._show_standings()
            for line in said:
                tell(line)

    def with_questions(self, prompt: Prompt) -> None:
        """Go through the pile table by table, and record each as soon as it is confirmed."""
        t, games = self.t, list(self.pile.games)
        scanned.warn_about(t, self.pile)
        if self.recorder and self.pile.nameless:
            raise BadInput(msg("scan.nameless_not_recorded"))
        questions, confirmed = PhotoPrompt(prompt, self.turns), dict[Where, Tally]()
        try:
            while games and not questions.stopped:
                if games[0].where.title:
                    prompt.write("", console.bold(t.say(games[0].where.title), prompt.out))
                games[0], known = self._with_recorded_cards(games[0])
                games[0] = questions.settle(games[0])
                if not questions.stopped and (editor := questions.confirm(games[0], known)):
                    where, tally = games.pop(0).where, editor.draft.tally
                    if tally.players:
                        confirmed[where] = tally
                        self._keep_confirmed(where, tally, editor.turns, editor.printed)
        except (SheetgenError, KeyboardInterrupt):
            for line in self._saved(confirmed, games) if confirmed else ():
                console.warn(line)
            raise
        said = list(self._saved(confirmed, games))
        if games:
            scanned.show_pile(t, replace(self.pile, games=tuple(games)), self.turns)
        for line in said:
            console.warn(line)
        if games and self.recorder:
            raise BadInput(msg("scan.stopped"))
        self._show_standings()

    def _keep_confirmed(
        self, where: Where, tally: Tally, dice: Turns | None, printed: Sequence[Sheet]
    ) -> None:
        receipts = self._record(self.recorder, {where: tally}) if self.recorder else []
        whole = receipts[0].tally if len(receipts) == 1 else tally  # it may have more players
        show_result(self.t, replace(whole, warnings=()).result(dice, printed))
        for line in self.recorder.report(receipts) if self.recorder else ():
            tell(line)

    def _refusal(self, may_record: bool) -> Message | None:
        """Why the pile cannot be recorded, if so: cells are guessed, or a player may be missing."""
        if self.pile.is_provisional or self.pile.faults:
            return msg("scan.not_recorded")
        if any(game.strays for game in self.pile.games):
            return msg("scan.strays_not_recorded")
        if self.pile.nameless:
            return msg("scan.nameless_not_recorded")
        return None if may_record else msg("scan.unconfirmed")

    def _record(self, recorder: Recorder, tallies: dict[Where, Tally]) -> list[Receipt]:
        games = [
            FileGame(tally, where.round or self.where.round, where.table or self.where.table)
            for where, tally in tallies.items()
        ]
        return recorder.record(recorder.placing().place(games))

    def _with_recorded_cards(self, game: ScannedGame) -> tuple[ScannedGame, list[str]]:
        """The game with the cards that the history already holds, and the names of their players.

        A card is recorded if its player has one there that differs in doubtful cells at most.
        """
        if not self.recorder:
            return game, []
        seating, history = self.recorder.read_history()
        recorded = [past for past in history.games if past.where == game.where]
        sheets, known = [], []
        for one in game.sheets:
            name = seating.pupil(one.name) or one.name
            scores = (score for past in recorded if (score := past.find(name)) and score.cells)
            cards = (Scorecard(one.sheet.layout, score.cells).count() for score in scores)
            if card := next((card for card in cards if _agrees(one, card)), None):
                one = replace(one, reading=one.reading.with_card(card))
                known.append(one.name)
            sheets.append(one)
        return replace(game, sheets=tuple(sheets)), known

    def _files(self) -> dict[int | None, Path]:
        """A tally holds one round, so several rounds get a numbered file each."""
        path, rounds = self.save, dict.fromkeys(game.where.round for game in self.pile.games)
        if not path:
            return {}
        return {
            n: path.with_stem(f"{path.stem}-{n}") if n and len(rounds) > 1 else path for n in rounds
        }

    def _saved(self, confirmed: dict[Where, Tally], others: Sequence[ScannedGame]) -> Iterator[str]:
        """Write each round's file, and say so. Its last lines name the cells that are guesses."""
        tallies = confirmed | {game.where: game.tally for game in others}
        for round_, path in self._files().items():
            own = [tally for where, tally in tallies.items() if where.round == round_]
            games = (game for game in others if game.where.round == round_)
            doubts = tuple(self.t.say(doubt) for game in games for doubt in scanned.doubts_of(game))
            if own:
                save_tally(replace(joined(own), remarks=doubts), path, self.force)
                yield self.t("scan.saved_guesses" if doubts else "score.saved", file=path)

    def _show_standings(self) -> None:
        if self.recorder and self.recorder.event:
            console.say(f"\n{self.recorder.standings()}".rstrip())


def _agrees(scanned_sheet: ScannedSheet, card: Scorecard) -> bool:
    read = scanned_sheet.card
    if len(card.cells) != len(read.cells):
        return False
    for place in read.doubts:
        read = read.fill(place, card.cell(place))
    return read.cells == card.cells
