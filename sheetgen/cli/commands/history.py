"""``sheetgen history``"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import click

from sheetgen.cli import options
from sheetgen.cli.options import tallying
from sheetgen.cli.reports.history import LATEST, game_heading, history_call, overview
from sheetgen.cli.reports.ranking import show_result
from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.keys import YES
from sheetgen.errors import BadInput, placed
from sheetgen.files.names import clean_name, name_key
from sheetgen.files.text import read_bytes
from sheetgen.files.writing import check_free, write_files
from sheetgen.history import export, players, record
from sheetgen.history.past_game import Event, History, PastGame
from sheetgen.history.seating import Seating
from sheetgen.history.store import Store, reading, store_path
from sheetgen.locales import Message, Translator, msg
from sheetgen.paper.options import PAPERS, STYLES, PrintOptions, default_paper
from sheetgen.tally.writing import check_savable, save_tally

_LARGEST_BACKUP = 200_000_000  # bytes


class _GameOrBackup(click.IntRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not str(value).isdigit() and Path(value).is_file():
            return Path(value)
        return super().convert(value, param, ctx)


@click.command("history")
@click.argument("game", type=_GameOrBackup(1), required=False)
@click.option(
    "--event",
    "events",
    metavar="NAME",
    multiple=True,
    help="Only this event. Repeat it to add up several.",
)
@click.option("--all", "every", is_flag=True, help=f"List every game, not the last {LATEST}.")
@click.option("--csv", type=options.PATH, metavar="FILE", help="Also write the scores as CSV.")
@click.option("--xlsx", type=options.PATH, metavar="FILE", help="Also write a workbook.")
@click.option("--pdf", type=options.PATH, metavar="FILE", help="Also write standings to pin up.")
@click.option("--paper", type=click.Choice(list(PAPERS), False), help="The paper for --pdf.")
@click.option("--style", type=click.Choice(STYLES, False), help="The print style for --pdf.")
@click.option("--font", type=options.PATH, metavar="FILE", help="A TrueType font for --pdf.")
@options.save_option
@click.option("--edit", is_flag=True, help="Correct GAME at the prompt.")
@click.option(
    "--rename", nargs=2, metavar="OLD NEW", help="Rename a player, or merge two spellings."
)
@click.option("--undo", is_flag=True, help="Take back GAME's last correction, or a --rename.")
@click.option("--set-event", metavar="NAME", help='Move GAME to this event, or with "" to none.')
@click.option("--forget", is_flag=True, help="Remove GAME. It can be brought back.")
@click.option("--restore", is_flag=True, help="Bring a removed GAME back.")
@click.option("--erase", is_flag=True, help="Delete GAME, or the --event, for good.")
@click.option("--import", "backup", metavar="FILE", help="Add the games of a backup.")
@options.data_option
@click.option("--force", is_flag=True, help="Replace an existing file, or erase without asking.")
@options.lang_option
@options.json_option
def command(
    game: int | Path | None,
    events: tuple[str, ...],
    every: bool,
    csv: Path | None,
    xlsx: Path | None,
    pdf: Path | None,
    paper: str | None,
    style: str | None,
    font: Path | None,
    save: Path | None,
    edit: bool,
    rename: tuple[str, str] | None,
    undo: bool,
    set_event: str | None,
    forget: bool,
    restore: bool,
    erase: bool,
    backup: str | None,
    data: Path | None,
    force: bool,
    t: Translator,
    as_json: bool,
) -> None:
    """Show past games and standings, and correct them.

    With the number of a GAME, shows its ranking, and --save writes its tally.
    With a backup file instead of GAME, shows the games in that file.
    """
    if isinstance(game, Path):
        game, data = None, game
    of_a_game = {
        "--edit": edit,
        "--undo": undo and not rename,
        "--set-event": set_event is not None,
        "--forget": forget,
        "--restore": restore,
    }
    _check_call(t, game, events, of_a_game, save, rename, erase, backup)
    if save:
        check_savable(save, force)
    for path in filter(None, (csv, xlsx, pdf)):
        check_free(path, force)
    if data and not data.exists() and not backup:
        raise BadInput(msg("history.store.missing").at(file=str(data)))

    said: list[str] = []
    if backup:
        said += map(t.say, _imported(data, backup))
    if rename:
        said += _renamed(t, data, events, *rename, undo)
    if game:
        found = _game(data, game, events, removed_too=restore or erase)
        said += _changed(t, data, found, edit, undo, set_event, restore, as_json)
    with reading(data) as store:
        history = History([store.game(game)]) if game else store.history(events)
    if pdf and not history.games:
        raise BadInput(msg("history.none"))

    files = {csv: export.history_csv(history)} if csv else {}
    if xlsx:
        files[xlsx] = export.history_xlsx(history, t.language)
    if pdf:
        printing = PrintOptions(
            paper or default_paper(), 1, style or "colour", t.language, font=font
        )
        files[pdf] = export.standings_pdf(history, printing)
    write_files(files)
    if save:
        save_tally(history.games[0].tally(), save, force)
    said += [t("score.saved", file=path) for path in (*files, save) if path]

    if erase:
        said.append(_erased(t, data, history, game, force))
    else:
        if game and forget:
            with _changing(data) as store:
                record.remove(store, game)
            back = history_call(data, game, "--restore")
            said += [t("history.forgotten", number=game), f"  {back}"]
        _show(t, history, game, every, data, as_json)
    for line in said:
        console.warn(line)


def _check_call(
    t: Translator,
    game: int | None,
    events: Sequence[str],
    of_a_game: dict[str, bool],
    save: Path | None,
    rename: tuple[str, str] | None,
    erase: bool,
    backup: str | None,
) -> None:
    """Refuse a call with several changes, or one that does not say which game or event it means."""
    needs_game = [flag for flag, given in {**of_a_game, "--save": save}.items() if given]
    if needs_game and not game:
        raise click.UsageError(t("history.which_game", option=needs_game[0]))
    changes = {**of_a_game, "--rename": rename, "--erase": erase, "--import": backup}
    changes["--restore"] = of_a_game["--restore"] and not of_a_game["--set-event"]
    if len(flags := [flag for flag, given in changes.items() if given]) > 1:
        raise click.UsageError(t("cli.usage.either", first=flags[0], second=flags[1]))
    if erase and not game and len(events) != 1:
        raise click.UsageError(t("score.history.erase_what"))
    if rename and game:
        raise click.UsageError(t("score.history.rename_in_game", number=game))


@contextmanager
def _changing(data: Path | None) -> Iterator[Store]:
    """Open the store for writing, without creating one in place of a missing or empty file."""
    with reading(data) as store:
        if not store_path(data).exists():
            yield store
            return
    with closing(Store(data)) as store:
        yield store


def _game(data: Path | None, number: int, events: Sequence[str], removed_too: bool) -> PastGame:
    with reading(data) as store:
        game = store.game(number)
    if game.removed and not removed_too:
        call = history_call(data, number, "--restore")
        raise BadInput(msg("history.was_forgotten", number=number, command=call))
    if events and not any(map(game.belongs_to, events)):
        call = history_call(data, number, "--set-event", events[0])
        raise BadInput(msg("history.not_in_event", number=number, event=events[0], command=call))
    return game


def _changed(
    t: Translator,
    data: Path | None,
    game: PastGame,
    edit: bool,
    undo: bool,
    set_event: str | None,
    restore: bool,
    as_json: bool,
) -> Iterator[str]:
    """Make the change that is asked for, if any, and say what it was."""
    if edit:
        yield from _edited(t, data, game, as_json)
    if undo or restore or set_event is not None:
        with _changing(data) as store, store.transaction():
            if undo:
                record.bring_back(store, game.number)
            if set_event is not None:
                record.move(store, game.number, set_event)
            if restore:
                record.restore(store, game.number)
    if undo or restore:
        yield t("score.history.undone" if undo else "history.restored", number=game.number)


def _edited(t: Translator, data: Path | None, game: PastGame, as_json: bool) -> list[str]:
    from sheetgen.cli.evening.editor import TallyEditor
    from sheetgen.cli.evening.recording import Recorder

    with ExitStack() as stack:
        prompt = tallying.prompt_opener(stack, t, data, sys.stderr if as_json else sys.stdout)
        ask = prompt if tallying.can_ask() else None
        editor = TallyEditor(prompt())
        prompt().write(game_heading(t, game))
        editor.reopen(game)
        recorder = Recorder(t, data, game.event or None, Seating({}), ask)
        return recorder.report([recorder.record_edited(editor, game.where, game)])


def _renamed(
    t: Translator, data: Path | None, events: Sequence[str], old: str, new: str, undo: bool
) -> list[str]:
    """Rename a player in each of these events that has one, or in the games outside any event."""
    said, old, new = [], clean_name(old), clean_name(new)
    with _changing(data) as store, store.transaction():
        named = [store.event(name) for name in events]
        playing = [
            event for event in named if players.find_player(store, event, new if undo else old)
        ]
        chosen: Sequence[Event | None] = playing or named[:1]
        for event in chosen or [None]:
            joins = [
                join for join in players.joins(store, event) if name_key(join.old) == name_key(old)
            ]
            if undo and joins:
                players.separate(store, event, joins[0].id)
                said.append(t("score.history.separated", old=old, new=new))
            elif undo:
                players.rename(store, event, new, old)
                said.append(t("score.history.renamed", old=new, new=old))
            elif players.rename(store, event, old, new):
                within = ["--event", event.name] if event else []
                call = history_call(data, "--rename", old, new, *within, "--undo")
                said.append(t("score.history.joined", old=old, new=new, command=call))
            else:
                said.append(t("score.history.renamed", old=old, new=new))
    return list(dict.fromkeys(said))


def _imported(data: Path | None, backup: str) -> list[Message]:
    from sheetgen.history.backups import import_backup
    from sheetgen.table.actions import replayed

    with placed(file=backup):
        image = read_bytes(backup, _LARGEST_BACKUP)
    with closing(Store.empty(store_path(data))) as trial:  # a refused file must create no store
        import_backup(trial, backup, image, replayed)
    with closing(Store(data)) as store:
        return import_backup(store, backup, image, replayed).messages()


def _erased(
    t: Translator, data: Path | None, history: History, game: int | None, force: bool
) -> str:
    from sheetgen.history.erasing import erase_event, erase_game

    if game:
        names = [player.name for player in history.games[0].players]
        what = msg("score.history.this_game", number=game, names=names)
    else:
        what = msg("score.history.this_event", event=history.name, count=len(history.games))
    if not force:
        if not tallying.can_ask():
            raise BadInput(msg("score.history.erase_needs_force", what=what))
        with ExitStack() as stack:
            prompt = tallying.prompt_opener(stack, t, data, sys.stderr)()
            prompt.say(t("score.history.erase_question", what=what))
            menu = [t("score.key.erase"), t("score.key.not_erase")]
            if prompt.choose(menu, [*YES, "n", "q", ""]) not in YES:
                raise BadInput(msg("score.unchanged"))
    with _changing(data) as store:
        erase_game(store, game) if game else erase_event(store, history.events[0])
    return t("score.history.erased", what=what)


def _show(
    t: Translator, history: History, game: int | None, every: bool, data: Path | None, as_json: bool
) -> None:
    if game and as_json:
        console.print_json(history.games[0].as_dict(t.language))
    elif game:
        console.say(game_heading(t, history.games[0]) + "\n")
        show_result(t, history.games[0].result())
    elif as_json:
        console.print_json(export.history_dict(history, t.language))
    elif history.games or history.events:
        console.say(overview(t, history, every, data))
    else:
        console.say(t("history.none"))
