"""Real nginx on loopback, with the configuration that the project ships."""

import re
import shutil
import socket
import ssl
import subprocess

from tests.harness.servers import Server
from tests.harness.site import ROOT, free_port, wait_until

PROGRAM = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx(Server):
    """Only its ports, paths and user differ from a real server's, and it has one worker."""

    def __init__(self, *site_ports: int) -> None:
        super().__init__()
        self.site_ports, self.plain_port = site_ports, free_port()
        self.url = f"https://localhost:{self.port}"
        self.folder.chmod(0o755)
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        files = "-addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
        command = ["openssl", *request.split(), *files.split()]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def start(self) -> None:
        text = (ROOT / "deploy/nginx.conf").read_text(encoding="utf-8")
        paths = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in TEMPORARY)
        machines = "".join(rf"server 127.0.0.1:{port}\1" for port in self.site_ports)
        for real, here in {
            r"user www-data;|listen \[::\].*": "",
            "worker_processes auto": "worker_processes 1",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            r"server 127.0.0.1:8000( .*;)": machines,
            "/run|/var/log/nginx|/var/www/html|/etc/letsencrypt/live/kon": str(self.folder),
            "\nhttp {": f"\nhttp {{ {paths}",
        }.items():
            text, count = re.subn(real, here, text)
            assert count, real
        (self.folder / "nginx.conf").write_text(text, encoding="utf-8")
        where = ["-c", str(self.folder / "nginx.conf"), "-e", "stderr"]
        self._run([str(PROGRAM), *where, "-g", "daemon off;"])
        wait_until(self._answers, 20, "nginx to start")

    def _answers(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError((self.folder / "log").read_text())
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
