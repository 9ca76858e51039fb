"""Bringing the shelf up to date with the files on disk."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from pathlib import Path

from commute.apps.music.readers import Contents, catalogue, m3u, tags
from commute.apps.music.readers.locations import FileFinder
from commute.apps.music.records import Problem, Report
from commute.apps.music.shelf import Shelf

_IN_FOLDERS = tags.SUFFIXES | m3u.SUFFIXES  # a table is read only when it is named
_SYSTEM_FOLDERS = {"$RECYCLE.BIN", "System Volume Information", "lost+found", "@eaDir"}
_FILES_PER_COMMIT = 200


def is_missing(folder: Path) -> bool:
    """A drive that is not mounted leaves an empty folder, or none."""
    try:
        with os.scandir(folder) as entries:
            return next(entries, None) is None
    except OSError:
        return True


class Scan:
    """One run of adding. A bad file becomes a problem in the report, and stops nothing."""

    def __init__(self, shelf: Shelf, on_file: Callable[[Path], None]) -> None:
        self.report = Report()
        self._shelf = shelf
        self._on_file = on_file
        self._stamps = shelf.stamps()
        self._folders = shelf.folders()
        self._seen: set[Path] = set()
        self._unreadable: list[Path] = []
        self._pending: list[tuple[Path, str | None, Contents]] = []

    def add(self, path: Path) -> None:
        is_folder = _is_folder(path) or path in self._folders
        if not (self._add_folder(path) if is_folder else self._add_file(path)):
            self.report.failed.append(path)

    def finish(self) -> Report:
        """Read what the playlists name, and make the items."""
        self._commit()
        lists = [(path, found) for path, found in self._shelf.playlists() if path in self._seen]
        entries = [(path, e) for path, found in lists for e in found.entries if isinstance(e, str)]
        for _, entry in entries:
            if Path(entry).suffix.lower() in tags.SUFFIXES and os.access(entry, os.F_OK):
                self._add_file(Path(entry))
        self._commit()
        finder = FileFinder(self._shelf.recordings() if entries else ())
        for path, entry in entries:
            if finder.find(entry) is None:
                self._complain(path, f"it lists {Path(entry).name}, which is not in the library")
        self._shelf.regroup()
        self.report.tracks = self._shelf.count("track")
        return self.report

    def _add_folder(self, folder: Path) -> bool:
        if is_missing(folder):
            known = folder in self._folders
            why = "its drive is missing; its music is kept" if known else "it is empty or locked"
            self._complain(folder, why)
            return False
        if not any(folder.is_relative_to(known) for known in self._folders) or folder.is_mount():
            self._remember(folder)
        for path in self._walk(folder):
            self._add_file(path)
        away = self._unreadable + [known for known in self._folders if is_missing(known)]
        gone = [
            path
            for path in self._stamps.keys() - self._seen
            if path.is_relative_to(folder)
            and not any(map(path.is_relative_to, away))
            and not os.access(path, os.F_OK)
        ]
        self._shelf.remove(gone)
        self._seen.update(gone)
        self.report.removed += len(gone)
        return True

    def _remember(self, folder: Path) -> None:
        if folder not in self._folders:
            self._folders.append(folder)
            self._shelf.add_folder(folder)

    def _walk(self, top: Path) -> Iterator[Path]:
        """Follows links, but enters no folder twice."""
        entered = set()
        waiting = [(top, top.stat().st_dev)]
        while waiting:
            folder, parent_device = waiting.pop()
            try:
                status = folder.stat()
                if (status.st_dev, status.st_ino) in entered:
                    self._complain(folder, "it links to a folder that was already read")
                    continue
                entered.add((status.st_dev, status.st_ino))
                if status.st_dev != parent_device:
                    self._remember(folder)  # another drive, which may go missing by itself
                paths = sorted(filter(_is_visible, folder.iterdir()), key=_links_last)
            except OSError as error:
                self._unreadable.append(folder)
                self._complain(folder, _reason(error))
                continue
            folders = [path for path in paths if _is_folder(path)]
            waiting += [(path, status.st_dev) for path in reversed(folders)]
            for path in sorted(set(paths).difference(folders)):
                if path.suffix.lower() in _IN_FOLDERS:
                    yield path
                elif not os.access(path, os.F_OK):
                    self._unreadable.append(path)
                    self._complain(path, "it is a link that leads nowhere, or in a loop")

    def _add_file(self, path: Path) -> bool:
        if path in self._seen:
            return True
        self._seen.add(path)
        self._on_file(path)
        try:
            status = path.stat()
            stamp = f"{status.st_size}:{status.st_mtime_ns}"
            if self._stamps.get(path) == stamp:
                self.report.unchanged += 1
                return True
            if not stat.S_ISREG(status.st_mode):
                raise ValueError("it is not an ordinary file")
            contents = self._read(path)
        except (OSError, ValueError) as error:
            self._complain(path, _reason(error))
            return False
        self.report.read += 1
        self.report.problems += [Problem(path, reason) for reason in contents.problems]
        self._pending.append((path, None if contents.problems else stamp, contents))
        if len(self._pending) >= _FILES_PER_COMMIT:
            self._commit()
        return True

    def _read(self, path: Path) -> Contents:
        suffix = path.suffix.lower()
        if suffix in tags.SUFFIXES:
            roots = (folder for folder in self._folders if path.is_relative_to(folder))
            return tags.read_audio_file(path, min(roots, default=path.parent))
        if suffix in m3u.SUFFIXES:
            return m3u.read_playlist(path)
        if suffix in catalogue.SUFFIXES:
            return catalogue.read_catalogue(path)
        raise ValueError("it is not audio, an M3U playlist, or a table saved as CSV or TSV")

    def _commit(self) -> None:
        self._shelf.store(self._pending)
        self._pending.clear()

    def _complain(self, path: Path, reason: str) -> None:
        self.report.problems.append(Problem(path, reason))


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112, as Path raises when it is refused


def _is_visible(path: Path) -> bool:
    """Hidden files include the "._Title.mp3" that macOS leaves on a USB drive."""
    return not re.match(r"\.[^.]", path.name) and path.name not in _SYSTEM_FOLDERS


def _links_last(path: Path) -> tuple[bool, str]:
    return path.is_symlink(), path.name


def _reason(error: Exception) -> str:
    return (error.strerror or "").lower() if isinstance(error, OSError) else str(error)
