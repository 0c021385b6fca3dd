"""A league folder's files on disk, or in a zip."""

import io
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath

from league.exchange.folders import RULES, export_files, part_of
from league.exchange.reading.sources import MAX_UNPACKED, MB, File, check_size, opened_zip, read_file
from league.models import League
from league.queries.access import Actor
from league.rules.refusal import Refused


def read_folder(path: Path) -> dict[str, bytes]:
    """A league folder's files, by name. `path` is the folder, its league.toml, or a zip."""
    if path.name.lower() == RULES and path.is_file():
        path = path.parent
    if not path.is_dir():
        return unzip(read_file(path))
    try:
        names = sorted(each.name for each in path.iterdir() if each.is_file())
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None
    return _gather(names, lambda name: read_file(path / name).content)


def unzip(file: File) -> dict[str, bytes]:
    """The files beside the zip's league.toml, wherever that is. Nothing is written to disk."""
    if not file.content.startswith(b"PK"):
        raise Refused(f"{file.name} is not a league folder or a zip of one.")
    with opened_zip(file) as archive:
        members = {PurePosixPath(each.filename.replace("\\", "/")): each for each in archive.infolist()}
        folder = _league_folder(file, members)

        def content(name: str) -> bytes:
            member = members[folder / name]
            check_size(name, member.file_size)
            with archive.open(member) as opened:
                return opened.read(member.file_size + 1)

        return _gather([path.name for path in members if path.parent == folder], content)


def _league_folder(file: File, paths: Iterable[PurePosixPath]) -> PurePosixPath:
    folders = [path.parent for path in paths if path.name.lower() == RULES]
    if len(folders) != 1:
        how_many = "more than one" if folders else "no"
        raise Refused(f"{file.name} holds {how_many} {RULES}. Zip one league folder.")
    return folders[0]


def _gather(names: Iterable[str], content: Callable[[str], bytes]) -> dict[str, bytes]:
    """A file that is no part of a league folder is named, but not read."""
    files, size = {}, 0
    for name in names:
        files[name] = content(name) if part_of(name) else b""
        size += len(files[name])
        if size > MAX_UNPACKED:
            raise Refused(f"A league folder can be at most {MAX_UNPACKED // MB} MB.")
    return files


def export_zip(actor: Actor, league: League) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in export_files(actor, league).items():
            member = zipfile.ZipInfo(name)  # with no date, so that the same league gives the same bytes
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def export_folder(actor: Actor, league: League, path: Path, *, replace: bool = False) -> None:
    """Write the league to a folder, or to a zip if the path ends in .zip."""
    if path.suffix.lower() == ".zip":
        files = {path: export_zip(actor, league)}
    else:
        files = {path / name: content for name, content in export_files(actor, league).items()}
    try:
        for target in files:
            if target.exists() and not replace:
                raise Refused(f"{target} is already there. Choose another path, or give --replace.")
        for target, content in files.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
    except OSError as error:
        raise Refused(f"{path} cannot be written: {error.strerror}.") from None
