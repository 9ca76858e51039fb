import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import huggingface_hub
import pytest

from commute.model.errors import CommuteError
from commute.speech.hub import Published

MODEL, WEIGHTS = Published("some/model", "a" * 40), b"weights" * 1000


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(200 if self.server.is_up else 404)
        self.send_header("X-Repo-Commit", MODEL.revision)
        self.send_header("ETag", hashlib.sha256(WEIGHTS).hexdigest())
        self.send_header("Content-Length", str(len(WEIGHTS)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(WEIGHTS)
        self.server.downloads += self.path.endswith("weights.bin")


@pytest.fixture
def hub(tmp_path, monkeypatch):
    download = huggingface_hub.hf_hub_download
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.is_up, server.downloads = True, 0
        ours = {"endpoint": f"http://127.0.0.1:{server.server_port}", "cache_dir": tmp_path / "hub"}
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(
            huggingface_hub, "hf_hub_download", lambda *a, **k: download(*a, **k, **ours)
        )
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_file_is_downloaded_once_and_again_when_it_is_damaged_or_gone(hub):
    path = MODEL.fetch("onnx/weights.bin")
    assert MODEL.fetch("onnx/weights.bin") == path and hub.downloads == 1
    for spoil in (lambda: path.write_bytes(bytes(len(WEIGHTS))), path.resolve().unlink):
        spoil()
        assert MODEL.fetch("onnx/weights.bin").read_bytes() == WEIGHTS
    assert hub.downloads == 3


def test_damage_that_cannot_be_mended_is_named(hub):
    MODEL.fetch("weights.bin").write_bytes(bytes(len(WEIGHTS)))
    hub.is_up = False
    with pytest.raises(CommuteError, match="whose first copy is damaged"):
        MODEL.fetch("weights.bin")
