"""Published models, each pinned to one revision and downloaded once."""

from dataclasses import dataclass
from pathlib import Path

from commute.model.errors import CommuteError


@dataclass(frozen=True)
class Published:
    repository: str
    revision: str

    def fetch(self, filename: str, folder: Path | None = None) -> Path:
        """One of the model's files: from the user's `folder` if they name one, else from the hub.

        A file of a pinned revision that is already cached is returned without a request.
        """
        if folder:
            path = folder / self.repository / filename
            if not path.is_file():
                raise CommuteError(f"The models folder lacks {path}.")
            return path

        from huggingface_hub import hf_hub_download  # slow to import, and seldom needed

        try:
            return Path(hf_hub_download(self.repository, filename, revision=self.revision))
        except Exception as error:  # its HTTP client's errors come through with no common base
            raise CommuteError(
                f"Could not download {filename} of {self.repository}: {error} "
                "Connect once, or name a folder that holds it in the setting speech.models."
            ) from error


PIPER_VOICES = Published("rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413")
