"""Published models, each pinned to one revision and downloaded once."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from commute.model.errors import CommuteError
from commute.store.caches import shared_cache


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
        # A link to the download spares each later start the time and memory of the hub's client.
        link = shared_cache() / "hub" / self.revision / filename
        if not link.is_file():
            download = self._download(filename)
            link.parent.mkdir(parents=True, exist_ok=True)
            link.unlink(missing_ok=True)
            with suppress(FileExistsError):  # another process has just made it
                link.symlink_to(download)
        return link

    def _download(self, filename: str) -> Path:
        from huggingface_hub import hf_hub_download

        try:
            return Path(hf_hub_download(self.repository, filename, revision=self.revision))
        except Exception as error:  # its HTTP client's errors come through with no common base
            raise CommuteError(
                f"Could not download {filename} of {self.repository}: {error} "
                "Connect once, or name a folder that holds it in the setting speech.models."
            ) from error


PIPER_VOICES = Published("rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413")
