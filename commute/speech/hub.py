"""Published models, each pinned to one revision and downloaded once."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from commute.model.errors import CommuteError
from commute.store.caches import cached, shared_cache


@dataclass(frozen=True)
class Published:
    repository: str
    revision: str

    def fetch(self, filename: str, folder: Path | None = None) -> Path:
        """One of the model's files: from the user's `folder` if named, else from the hub."""
        if folder:
            path = folder / self.repository / filename
            if not path.is_file():
                raise CommuteError(f"The models folder lacks {path}.")
            return path

        def link(draft: Path) -> None:
            download = self._download(filename, afresh=False)
            if not _is_as_published(download):
                download = self._download(filename, afresh=True)
            (draft / "link").symlink_to(download.absolute())

        # A link to the download spares each later start the time and memory of the hub's client.
        links = shared_cache() / "downloads" / self.revision
        return (cached(links / quote(filename, safe=""), link) / "link").readlink()

    def _download(self, filename: str, afresh: bool) -> Path:
        from huggingface_hub import hf_hub_download

        try:
            path = hf_hub_download(
                self.repository, filename, revision=self.revision, force_download=afresh
            )
        except Exception as error:  # its HTTP client's errors come through with no common base
            damage = ", whose first copy is damaged" if afresh else ""
            raise CommuteError(
                f"Could not download {filename} of {self.repository}{damage}: {error} "
                "Connect once, or name a folder that holds it in the setting speech.models."
            ) from error
        return Path(path)


def _is_as_published(download: Path) -> bool:
    """The hub's client names a file by its SHA-256, or a small one by its Git hash."""
    if not download.is_symlink():
        return True  # on a disk with no links, it keeps no such name
    name = download.resolve().name
    is_git = len(name) == 2 * hashlib.sha1().digest_size
    digest = hashlib.sha1(b"blob %d\0" % download.stat().st_size) if is_git else hashlib.sha256()
    with download.open("rb") as file:
        return hashlib.file_digest(file, lambda: digest).hexdigest() == name


PIPER_VOICES = Published("rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413")
