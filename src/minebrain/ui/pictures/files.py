"""The picture of a run, a blueprint or a building in words, as a file."""

from pathlib import Path

from minebrain.api.previews import building_in
from minebrain.building.files import SUFFIXES, load_blueprint
from minebrain.building.pieces import as_blocks
from minebrain.errors import BadInput
from minebrain.files import write_whole
from minebrain.journal import FILE_NAME
from minebrain.rules import load_rules
from minebrain.text import listed, one_line, path_from
from minebrain.ui.pictures.isometric import Diorama, render
from minebrain.ui.pictures.png import png
from minebrain.ui.pictures.subjects import diorama, on_a_lawn, subjects
from minebrain.ui.web.timeline import Timeline

WIDTH = 1600
PREFERRED = ("base", "site", "plot", "bot")


def write_picture(source: str, out: Path, of: str | None, turns: int, inside: bool) -> None:
    if out.suffix.lower() != ".png":
        raise BadInput("The picture is a PNG. Give --out a name that ends in .png.")
    path, rules = path_from(Path(), source), load_rules()
    if path.is_dir() or path.name == FILE_NAME:
        scene = _of_run(path if path.is_dir() else path.parent, of, inside)
    elif of:
        raise BadInput(f"--of names something in a run, and {one_line(source)} is no run's directory.")
    else:
        blueprint = load_blueprint(rules, path).blueprint if path.suffix.lower() in SUFFIXES else building_in(source)
        scene = on_a_lawn(as_blocks(blueprint.cells, rules), inside)
    try:
        write_whole(out, png(render(scene, turns, WIDTH), effort=9))
    except OSError as error:
        raise BadInput(f"Cannot write {out}: {error.strerror}. Choose another place with --out.") from None


def _of_run(directory: Path, name: str | None, inside: bool) -> Diorama:
    timeline = Timeline(directory)
    timeline.catch_up()
    view = timeline.view(len(timeline))
    if not (known := sorted(subjects(timeline.land, view), key=lambda each: PREFERRED.index(each.kind))):
        raise BadInput(f"The run in {directory} ended before the bot saw anything. Name another.")
    if not (named := [each for each in known if not name or each.name.casefold() == name.casefold()]):
        raise BadInput(f'This run has no "{one_line(name or "")}". It has {listed(each.name for each in known)}.')
    return diorama(timeline.land, view, named[0], inside)
