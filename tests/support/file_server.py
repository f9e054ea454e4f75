"""A download server on loopback that can go offline or hang up halfway."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class FileServer(ThreadingHTTPServer):
    """Serves each file in `files` at any address that ends in its name."""

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = files
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.online = True
        self.offline_after_bytes = None
        self.honours_ranges = True
        self.connections = 0
        self.requests = []
        """The name and first byte of each file that was asked for."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def handle_error(self, request, client_address):
        """Tests kill their clients."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, name = self.server, self.path.rsplit("/", 1)[-1]
        asked_from = self.headers.get("Range", "0").removeprefix("bytes=").rstrip("-")
        offset = int(asked_from) if server.honours_ranges else 0
        server.requests.append((name, offset))
        if not server.online:
            return
        if name not in server.files:
            self.send_error(404)
            return
        content = memoryview(Path(server.files[name]).read_bytes())[offset:]
        self.send_response(206 if offset else 200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if server.offline_after_bytes and len(content) > server.offline_after_bytes:
            content = content[: server.offline_after_bytes]
            server.online, server.offline_after_bytes = False, None
        self.wfile.write(content)

    def log_message(self, *_):
        pass
