"""Typing in the players' sheets: from player to player, from row to row, and key by key."""

from collections.abc import Iterable, Mapping, Sequence

from sheetgen.cli.evening.draft import DraftTally
from sheetgen.cli.evening.prompt import COUNT_ANYWAY, BackToDice, Prompt
from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.key_help import RULES, key_lines
from sheetgen.cli.terminal.keys import BACKSPACE, ENTER
from sheetgen.errors import BadInput
from sheetgen.game import COLUMNS, OPEN_ROW, score_row
from sheetgen.game.rows import Rule, Slip, is_complete
from sheetgen.game.scoring import total_of
from sheetgen.locales import Message
from sheetgen.tally.notation import format_row, parse_total, read_cells, split_row
from sheetgen.tally.scorecard import Scorecard

TOTAL, ROWS, ABSENT, ADD, MORE_ROWS = "t", "r", "n", "+", "m"
_ROW_KEYS = [f"score.key.{name}" for name in ("number", "struck", "open", "undo", "sheet_done")]

Offers = Mapping[str, str]  # keys that may be pressed instead of an answer, each with its help


class OfferTaken(Exception):
    """The user pressed one of the keys on offer. In a pipe, a number may follow it on its line."""

    def __init__(self, key: str, number: str = "") -> None:
        self.key, self.number = key, number


class SheetPrompt:
    """Asks for the cards of a draft."""

    def __init__(self, prompt: Prompt, draft: DraftTally) -> None:
        self.prompt, self.t, self.draft = prompt, prompt.t, draft
        self._totals_only = False  # whoever has added up one sheet has most likely added up all

    def ask_who_else(self) -> list[str]:
        known = set(self.draft.cards)
        seated = self.draft.seat(self.prompt.ask_names(self.t("score.who_else")))
        self.draft.late |= set(seated) - known
        return seated

    def walk(self, names: Sequence[str], at: int = 0, reopen: bool = False) -> None:
        """Ask for these players' sheets. Backspace leads from one into the sheet before it."""
        queue, absent = list(names), self.draft.absent
        while at < len(queue):
            name, before = queue[at], queue[at - 1] if at else ""
            absent.discard(name)
            offers = {BACKSPACE: ""} if before else {}
            offers |= {ABSENT: self.t("score.key.absent")} if len(self.draft.present) > 1 else {}
            offers |= {ADD: self.t("score.key.add"), **self.offer_more_rows(before)}
            try:
                self._enter(name, offers, reopen)
                at, reopen = at + 1, False
            except OfferTaken as taken:
                reopen = taken.key == BACKSPACE
                at += {BACKSPACE: -1, ABSENT: 1}.get(taken.key, 0)
                self.prompt.clear(2)
                if taken.key == ABSENT:
                    absent.add(name)
                    self.prompt.write("", *console.wrapped(self.t("score.left_out", name=name)))
                elif taken.key == ADD:
                    queue += [new for new in self.ask_who_else() if new not in queue[at:]]
                elif taken.key == MORE_ROWS:
                    self.enter_more_rows(before)

    def offer_more_rows(self, name: str) -> Offers:
        offer = {MORE_ROWS: self.t("score.key.more_rows", name=console.fitted(name, 20).strip())}
        return offer if self.draft.stops_short(name) else {}

    def enter_more_rows(self, name: str) -> None:
        """Ask for the rows below an unfinished one. They are slips, and are counted anyway."""
        index = len(self.draft.cards[name].begun_rows)
        self.show(name, index)
        self._enter_rows(name, index)

    def show(self, name: str, rows: int) -> None:
        """The player's name, and this many of their rows."""
        self.prompt.write("")
        if self.prompt.keys.is_terminal and not self.prompt.is_live:
            self.prompt.write(*key_lines(map(self.t, _ROW_KEYS)))
        elif not self.prompt.is_live:
            self.prompt.say(self.t("score.legend_lines"))
        self.prompt.write(console.bold(console.fitted(name, 60).strip(), self.prompt.out))
        for index in range(rows):
            self._echo_row(self.draft.cards[name], index)

    def retype_row(self, name: str, index: int) -> None:
        """Replace one row. If that completes the card's last row, ask for the rows below it."""
        before = self.draft.cards[name]
        card = RowQuestion(self.prompt, before, index, {}, allow_gaps=False).ask()
        if card is None:
            return self.prompt.clear()
        self._row_entered(name, card, index)
        completed = is_complete(card.cells[index]) and not is_complete(before.cells[index])
        if completed and index + 1 == len(card.begun_rows):
            self._enter_rows(name, index + 1)

    def retype_total(self, name: str) -> None:
        """Replace a card by its total, or a total by another or by rows. Enter keeps the card."""
        card, offers = self.draft.cards[name], {}
        if card.total is not None:
            offers[ROWS] = self.t("score.key.rows")
            self.prompt.write(f"{_total_label(self.prompt)}{card.total}")
        self.prompt.say(self.t("score.retype_total"))
        try:
            total = _ask_total(self.prompt, offers)
            self.prompt.clear() if total is None else self._total_entered(name, total)
        except OfferTaken:
            self.draft.cards[name] = card.cleared()
            self._enter_rows(name, 0)

    def _enter(self, name: str, offers: Offers, reopen: bool) -> None:
        """Ask for what is missing of a card. ``reopen`` takes its last key back first."""
        card = self.draft.cards[name]
        index = max(len(card.begun_rows) - 1, 0)
        as_total = card.total is not None or (self._totals_only and card.is_blank)
        typed = format_row(card.cells[index], "").rstrip(".")
        typed = typed if card.total is None else str(card.total)
        if reopen:
            typed = typed[:-1]
        elif is_complete(card.cells[index]):
            index, typed = index + 1, ""
        self.show(name, index)
        while True:
            try:
                if as_total:
                    return self._enter_total(name, typed, offers)
                with_total = {TOTAL: self.t("score.key.total"), **offers}
                return self._enter_rows(name, index, typed, with_total)
            except OfferTaken as taken:
                self.draft.cards[name] = card.cleared()
                if taken.key not in (TOTAL, ROWS):
                    raise
                as_total, index, typed = taken.key == TOTAL, 0, taken.number
                self._totals_only = as_total and self.prompt.keys.is_terminal

    def _enter_total(self, name: str, typed: str, offers: Offers) -> None:
        offers = {ROWS: self.t("score.key.rows"), **offers}
        while (total := _ask_total(self.prompt, offers, typed)) is None:
            typed = ""
        self._total_entered(name, total)

    def _enter_rows(
        self, name: str, index: int, typed: str = "", offers: Offers | None = None
    ) -> None:
        """Ask for rows until one stays unfinished. The ``offers`` are made at the first row."""
        cards = self.draft.cards
        while index < len(self.draft.layout.rows):
            here = {BACKSPACE: ""} if index else offers or {}
            question = RowQuestion(self.prompt, cards[name], index, here, allow_gaps=True)
            try:
                card = question.ask(typed) or cards[name].fill_row(index, OPEN_ROW)
            except OfferTaken:
                if not index:
                    raise
                self.prompt.clear(1)
                cards[name] = cards[name].fill_row(index, OPEN_ROW)
                index, typed = index - 1, format_row(cards[name].cells[index - 1], "")[:-1]
                continue
            except (KeyboardInterrupt, EOFError, BackToDice):
                cards[name] = question.accepted
                raise
            self._row_entered(name, card, index)
            if not is_complete(card.cells[index]):
                return
            index, typed = index + 1, ""

    def _row_entered(self, name: str, card: Scorecard, index: int) -> None:
        self._echo_row(card, index)
        self._store(name, card)

    def _total_entered(self, name: str, total: int) -> None:
        self.prompt.finish_line(f"{_total_label(self.prompt)}{total}")
        self._store(name, self.draft.cards[name].with_total(total))

    def _store(self, name: str, card: Scorecard) -> None:
        self.draft.cards[name] = card
        if self.prompt.keys.is_terminal:
            self.draft.save()

    def _echo_row(self, card: Scorecard, index: int) -> None:
        """The row as it was understood, with what it scores."""
        score = score_row(card.layout, index, card.cells[index])
        sums = self.t(
            "score.echo",
            points=score.points,
            bonus=score.bonus,
            row=score.total,
            hits=self.t("score.hits", count=score.hits),
            total=total_of(card.layout, card.cells[: index + 1]),
        )
        mark = COUNT_ANYWAY if any(slip.row == index for slip in card.slips) else " "
        label = _row_label(self.prompt, index)
        self.prompt.finish_line(f"{label}{format_row(card.cells[index])} {mark} {sums}")


class RowQuestion:
    """Asks for one row of a card. With ``allow_gaps``, it may lie below an unfinished row."""

    def __init__(
        self, prompt: Prompt, card: Scorecard, index: int, offers: Offers, allow_gaps: bool
    ) -> None:
        self.prompt, self.t, self.label = prompt, prompt.t, _row_label(prompt, index)
        self.card, self.index, self.offers, self.allow_gaps = card, index, offers, allow_gaps
        self.accepted = card  # the card with the keys that were accepted so far
        self._agreed: list[Slip] = []

    def ask(self, typed: str = "") -> Scorecard | None:
        """The card with the row in it, or None for Enter alone. ``typed`` are its first keys."""
        return self._by_keys(typed) if self.prompt.keys.is_terminal else self._by_lines()

    def _by_keys(self, typed: str) -> Scorecard | None:
        """Six keys, or fewer and Enter. Keys behind a refused one wait until its cell is filled."""
        prompt, note, refused_at = self.prompt, "", 0
        while True:
            cells = typed.removesuffix(ENTER)
            ended = len(cells) == COLUMNS or cells != typed
            line = self.label + "".join(f"{key} " for key in cells)
            card, unreadable, slips = self._tried(cells, ended and bool(cells))
            if faults := unreadable or [slip.message for slip in slips]:
                refused_at = len(typed)
                if prompt.hold(
                    line, self._refusal(faults[0], len(cells)), may_count=not unreadable
                ):
                    self._agreed += slips
                else:
                    typed = typed[:-1]
                continue
            self.accepted = card
            if ended or len(typed) >= refused_at:
                prompt.release()
            if ended:
                prompt.row_was_full = cells == typed
                return card if cells else None
            below = _below(prompt, note, _ROW_KEYS, {} if typed else self.offers)
            prompt.show_input(line, "_ " * (COLUMNS - len(cells)), below)
            key, note = _next_key(prompt, {} if typed else self.offers), ""
            if prompt.is_needless_enter(key):
                note = self.t("score.enter_again")
            else:
                typed = typed[:-1] if key == BACKSPACE else typed + key

    def _refusal(self, fault: Message, last_cell: int) -> str:
        """A fault in words. Its place is named, unless it is the cell that was just typed."""
        is_here = fault.place.row in (None, self.index + 1) and fault.place.cell == last_cell
        return self.t.say(fault.at(row=None, cell=None) if is_here else fault)

    def _by_lines(self) -> Scorecard | None:
        """A line from a pipe. A refused one is asked again, unless the next line is a ``!``."""
        refused: Scorecard | None = None
        while text := _next_line(self.prompt, self.label, self.offers):
            if refused and text == COUNT_ANYWAY:
                return refused.count()
            card, unreadable, slips = self._tried(split_row(text), ended=True)
            if not unreadable and not slips:
                return card
            self.prompt.finish_line(self.label + " ".join(text[:20]))
            for fault in [*unreadable, *(slip.message for slip in slips)]:
                self.prompt.say(self.t.say(fault.at(row=fault.place.row or self.index + 1)), "    ")
            if refused := None if unreadable else card:
                self.prompt.say(self.t("score.again_or_count"), "    ")
        return None

    def _tried(
        self, cells: Sequence[str], ended: bool
    ) -> tuple[Scorecard, list[Message], list[Slip]]:
        """The card with these cells, those that cannot be read, and the slips to ask about.

        Until the row has ended, the rows below it are not blamed for its open cells.
        """
        row, unreadable = read_cells(self.card.layout.rows[self.index], cells)
        card = self.card.fill_row(self.index, row)
        gaps = [s for s in card.slips if s.rule is Rule.BELOW_UNFINISHED and self.allow_gaps]
        card = card.count(None if self.prompt.allow_slips else [*self._agreed, *gaps])
        return card, unreadable, [s for s in card.uncounted if ended or s.row == self.index]


def _ask_total(prompt: Prompt, offers: Offers, typed: str = "") -> int | None:
    """A total that a sheet can have, or None for Enter alone."""
    label = _total_label(prompt)
    while True:
        if prompt.keys.is_terminal:
            below = _below(prompt, "", ["score.key.total_done"], {} if typed else offers)
            prompt.show_input(label + typed, below=below)
            if (key := _next_key(prompt, {} if typed else offers)) != ENTER:
                typed = typed[:-1] if key == BACKSPACE else (typed + key).lstrip("tT")[:6]
                continue
        elif not typed:
            typed = _next_line(prompt, label, offers)
        try:
            total = parse_total(prompt.layout, typed) if typed else None
            prompt.release()
            return total
        except BadInput as error:
            if prompt.keys.is_terminal:
                prompt.hold(label + typed, prompt.t.say(error.faults[0]), may_count=False)
                typed = typed[:-1]
            else:
                prompt.say(prompt.t.say(error.faults[0]), "    ")
                typed = ""


def _next_key(prompt: Prompt, offers: Offers) -> str:
    """The next key of an answer, or "" for a key that is ignored. An offered key raises."""
    key = prompt.key()
    if key.lower() in offers and not prompt.waiting:
        raise OfferTaken(key.lower())
    return "" if key == COUNT_ANYWAY else key


def _next_line(prompt: Prompt, label: str, offers: Offers) -> str:
    while (text := prompt.keys.line(label, prompt.out)) == RULES:
        prompt.rules()
    key, rest = text[:1].lower(), text[1:].strip()
    if key in offers and (not rest or rest.isdecimal()):
        raise OfferTaken(key, rest)
    return text


def _below(prompt: Prompt, note: str, own_keys: Iterable[str], offers: Offers) -> list[str]:
    offered = () if prompt.waiting else filter(None, offers.values())
    return prompt.help_lines(note, [*map(prompt.t, own_keys), *offered])


def _row_label(prompt: Prompt, index: int) -> str:
    printed = "".join(map(str, prompt.layout.rows[index]))
    return f"  {prompt.t('score.row', number=index + 1)} ({printed})  "


def _total_label(prompt: Prompt) -> str:
    return f"  {prompt.t('score.total')}  "
